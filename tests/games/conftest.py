from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from games.players import rate_limits
from games.services import clocks
from games.storage import steady_time
from games.storage.outage import outage


@pytest.fixture(autouse=True)
def _database(db, monkeypatch):
    """Each test starts as a new process does."""
    for module, name, value in (
        (steady_time, "_lead", timedelta(0)),
        (steady_time, "_latest", None),
        (clocks, "_last_beat", None),
        (outage, "is_active", False),
    ):
        monkeypatch.setattr(module, name, value)


class Time:
    """A fake clock, which stands still until a test advances it."""

    def __init__(self):
        # Ahead of the real time, which model defaults still read.
        self.now = timezone.now() + timedelta(seconds=5)

    def passes(self, seconds):
        """Advance with the site up."""
        end = self.now + timedelta(seconds=seconds)
        while self.now < end:
            self.now = min(self.now + clocks.OUTAGE_THRESHOLD, end)
            clocks.beat()

    def skips(self, seconds):
        """Advance with the site up, skipping the heartbeats in between."""
        self.now += timedelta(seconds=seconds)
        Heartbeat.objects.update(beat_at=self.now)
        clocks._last_beat = self.now

    def jumps(self, seconds):
        """Advance with the site down."""
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def time(monkeypatch):
    frozen = Time()
    monkeypatch.setattr(timezone, "now", lambda: frozen.now)
    clocks.beat()
    return frozen


@pytest.fixture(autouse=True)
def _fresh_limits():
    """Reset the rate limits, because tests reuse player ids."""
    for rate in vars(rate_limits).values():
        if isinstance(rate, rate_limits.Rate):
            rate._period_ends = 0.0
