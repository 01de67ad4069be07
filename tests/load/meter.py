"""Reading other processes' CPU and memory, and printing figures beside their targets."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

from tests.load.crowd import stop_playing

MB = 1024 * 1024


def cpu_seconds(*servers):
    total = 0
    for server in servers:
        parent = psutil.Process(server.popen.pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def megabytes(server):
    return psutil.Process(server.popen.pid).memory_info().rss / MB


def percentile(seconds, share):
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)]


@dataclass
class Run:
    seconds: float
    cpu: list  # Each server's.
    latencies: list

    @property
    def cpu_per_move(self):
        """In milliseconds, with all else that the servers did meanwhile."""
        return 1000 * sum(self.cpu) / len(self.latencies)

    def __add__(self, other):
        cpu = [mine + theirs for mine, theirs in zip(self.cpu, other.cpu, strict=True)]
        return Run(self.seconds + other.seconds, cpu, self.latencies + other.latencies)

    def __str__(self):
        return (
            f"{len(self.latencies) / self.seconds:.0f} moves/s, "
            f"{self.cpu_per_move:.2f} ms of CPU a move, "
            f"p50 {percentile(self.latencies, 0.5):.1f} ms, "
            f"p99 {percentile(self.latencies, 0.99):.1f} ms"
        )


async def measure(tables, servers, *, seconds, rate=100, warm_up=1):
    """Plays `rate` moves a second in all. The tables share one tally."""
    tally = tables[0].tally
    for table in tables:
        table.play(len(tables) / rate)
    await asyncio.sleep(warm_up)
    tally.latencies.clear()
    began, before = time.perf_counter(), [cpu_seconds(server) for server in servers]
    await asyncio.sleep(seconds)
    cpu = [cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
    run = Run(time.perf_counter() - began, cpu, list(tally.latencies))
    await stop_playing(tables)
    assert set(tally.statuses) == {200} and not tally.reconnections, tally.statuses
    return run


def note(name, value):
    print(f"  {name:<44}{value}", flush=True)


def judge(name, value, limit, unit):
    verdict = "met" if value <= limit else "MISSED"
    note(name, f"{value:.2f}{unit}  (at most {limit}{unit}: {verdict})")
