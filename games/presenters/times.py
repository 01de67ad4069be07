"""Times as people say them."""

from datetime import datetime, timedelta

from babel.dates import format_timedelta
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _


def ago(moment: datetime) -> str:
    passed = timezone.now() - moment
    if passed < timedelta(minutes=1):
        return _("just now")
    return format_timedelta(-passed, threshold=1, add_direction=True, locale=get_language())
