"""The Prometheus metrics of a process. Their names, in docs/hosts/operations.md, must stay."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("dara_sockets", "Open sockets of this process.")
REFUSED = Counter("dara_limited_total", "Requests and messages that went past a limit.")
TURNED_AWAY = Counter("dara_turned_away_total", "Requests rejected by the request queue.", ["kind"])
MOVE_SECONDS = Histogram(
    "dara_move_seconds",
    "From a person's move arriving until it is stored and answered.",
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5),
)
ENGINE_SECONDS = Histogram(
    "dara_engine_seconds",
    "From a job being enqueued until its result is stored.",
    ["lane"],
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300),
)
