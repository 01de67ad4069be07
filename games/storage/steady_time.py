"""The time source for clocks, presence and the heartbeat. It never goes backwards.

It equals the system's time until that is set back, and then stays ahead by that much. It is never
displayed: dates come from `timezone.now()`.
"""

import threading
from datetime import datetime, timedelta

from django.utils import timezone

_lock = threading.Lock()
_lead = timedelta(0)
_latest: datetime | None = None


def now(*, at_least: datetime | None = None) -> datetime:
    """Return the time. `at_least` is one that another process, or an earlier one, has reached."""
    global _lead, _latest
    with _lock:
        read = timezone.now() + _lead
        _latest = max(read, _latest or read, at_least or read)
        _lead += _latest - read
        return _latest
