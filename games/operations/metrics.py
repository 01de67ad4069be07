"""What Prometheus can read. docs/deploy.md lists the names, which later releases keep."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import connection
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from engine.lanes import Lane
from games.models import Game, Job, Kind
from games.storage.outage import AWAY, outage

SOCKETS = Gauge("dara_sockets", "Open sockets of this process.")
REFUSED = Counter("dara_limited_total", "Requests and messages that went past a limit.")
TURNED_AWAY = Counter("dara_turned_away_total", "Requests met by too long a line.", ["kind"])
MOVE_SECONDS = Histogram(
    "dara_move_seconds",
    "From a person's move arriving until it is stored and answered.",
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5),
)
ENGINE_SECONDS = Histogram(
    "dara_engine_seconds",
    "From engine work becoming owed until its result is stored.",
    ["lane"],
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300),
)

_LIVE_FOR = timedelta(minutes=10)


class SiteCollector(Collector):
    """Figures of the whole site, read from the database at each scrape."""

    def describe(self) -> list[GaugeMetricFamily]:
        return []  # Or registering would run the queries.

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            outage.check()
            figures = [_live_games(), *_queues()]
        except AWAY:
            figures = []
        finally:
            connection.close()
        yield GaugeMetricFamily("dara_database_up", "Whether the database answers.", bool(figures))
        yield from figures


def _live_games() -> GaugeMetricFamily:
    live = Game.objects.live().filter(waiting=False, updated_at__gte=timezone.now() - _LIVE_FOR)
    counts = dict(live.values_list("kind").annotate(Count("pk")))
    games = GaugeMetricFamily(
        "dara_games", "Unfinished games that changed in the last ten minutes.", labels=["kind"]
    )
    for kind in Kind.values:
        games.add_metric([kind], counts.get(kind, 0))
    return games


def _queues() -> tuple[GaugeMetricFamily, GaugeMetricFamily]:
    rows = Job.objects.order_by().values_list("lane").annotate(Count("pk"), Min("created_at"))
    queues = {lane: (count, oldest) for lane, count, oldest in rows}
    now = timezone.now()
    jobs = GaugeMetricFamily("dara_queue_jobs", "Work that is owed.", labels=["lane"])
    age = GaugeMetricFamily("dara_queue_age_seconds", "The oldest job's age.", labels=["lane"])
    for lane in dict.fromkeys([*Lane, *queues]):
        count, oldest = queues.get(lane, (0, now))
        jobs.add_metric([lane], count)
        age.add_metric([lane], (now - oldest).total_seconds())
    return jobs, age
