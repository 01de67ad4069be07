"""The time by which clocks, presence and the heartbeat are kept. It never goes back.

It is the system's time until that steps back, and ahead of it by the step from then on. Nothing
shows it to anyone: dates come from `timezone.now()`.
"""

import threading
from datetime import datetime, timedelta

from django.utils import timezone

_lock = threading.Lock()
_lead = timedelta(0)
_latest: datetime | None = None


def now(*, at_least: datetime | None = None) -> datetime:
    """`at_least` is a time that another process, or an earlier one, has already reached."""
    global _lead, _latest
    with _lock:
        read = timezone.now() + _lead
        _latest = max(read, _latest or read, at_least or read)
        _lead += _latest - read
        return _latest
