"""Formats clocks and durations for people."""

from datetime import datetime, timedelta

from babel.dates import format_timedelta
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from games.models.clock import DAY_MS, TimeControl

_MINUTE_MS, _HOUR_MS = 60_000, 3_600_000

# A page keeps these up to date, so static/js/table/spans.js has them too. Days and hours are never
# fewer than two, which spares the plurals.
SPANS = {
    "left-days": gettext_lazy("{count} days left"),
    "left-hours": gettext_lazy("{count} hours left"),
    "left-minutes": gettext_lazy("{count} min left"),
    "ago-days": gettext_lazy("Last move: {count} days ago"),
    "ago-hours": gettext_lazy("Last move: {count} hours ago"),
    "ago-minutes": gettext_lazy("Last move: {count} min ago"),
    "ago-now": gettext_lazy("Last move: just now"),
}


def ago(moment: datetime) -> str:
    passed = timezone.now() - moment
    if passed < timedelta(minutes=1):
        return _("just now")
    return format_timedelta(-passed, threshold=1, add_direction=True, locale=get_language())


def format_span(way: str, ms: int) -> str:
    """Format a duration that is "left" or "ago". Just under three days counts as three days."""
    if ms >= 2 * DAY_MS - _HOUR_MS:
        unit, count = "days", (ms + _HOUR_MS) // DAY_MS
    elif ms >= 2 * _HOUR_MS - _MINUTE_MS:
        unit, count = "hours", (ms + _MINUTE_MS) // _HOUR_MS
    elif way == "ago" and ms < _MINUTE_MS:
        unit, count = "now", 0
    else:
        unit, count = "minutes", -(-ms // _MINUTE_MS)
    return str(SPANS[f"{way}-{unit}"]).format(count=count)


def clock_face(ms: int) -> str:
    """Format a clock as 4:07, rounding up. static/js/ui/clock.js does the same in a page."""
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes}:{seconds:02}"


def name_clock(clock: TimeControl | None) -> str:
    if clock is None or not clock.days:
        return str(clock or _("No clock"))
    return ngettext("{count} day a move", "{count} days a move", clock.days).format(
        count=clock.days
    )
