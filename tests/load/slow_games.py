"""What waiting slow games cost the sweeps and a move."""

import json
import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from tests.harness import services
from tests.harness.processes import ROOT, environment
from tests.load.meter import judge, note

SIZES = (1_000, 100_000)
ROUNDS = 15


def sampler(folder, size, **settings):
    command = [sys.executable, "-m", "tests.load.slow_site", str(size)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(
        command, cwd=ROOT, env=environment(folder, **settings), text=True, **pipes
    )


def sample(process):
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


async def slow(folder):
    """100,000 slow games waiting against 1,000, each with an alarm and a subscriber."""
    for database in ("SQLite", "PostgreSQL"):
        with ExitStack() as stack:
            sites = []
            for size in SIZES:
                (own := folder / f"{database}-{size}").mkdir()
                is_full = database == "PostgreSQL"
                url = (
                    {"DATABASE_URL": stack.enter_context(services.postgresql(own)).url}
                    if is_full
                    else {}
                )
                sites.append(stack.enter_context(sampler(own, size, **url)))
                sample(sites[-1])  # Once it is filled and warm.
            few, many = zip(*([sample(site) for site in sites] for _ in range(ROUNDS)), strict=True)
        for work in ("sweep", "move"):
            small, large = (median(each[work] for each in rounds) for rounds in (few, many))
            note(f"{database}: a {work}", f"{small:.2f} ms, and {large:.2f} ms with many")
            judge(f"{database}: a {work}, many against few", large / small, 1.2, "×")
