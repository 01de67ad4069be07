"""The visitor's own time of day, from a cookie that static/js/site/main.js sets."""

import re
from datetime import UTC, tzinfo

from django.http import HttpRequest
from django.utils import timezone

_MINUTES = re.compile(r"-?[0-9]{1,3}")


def zone_of(request: HttpRequest) -> tzinfo:
    offset = request.COOKIES.get("utc-offset", "")
    return timezone.get_fixed_timezone(int(offset)) if _MINUTES.fullmatch(offset) else UTC
