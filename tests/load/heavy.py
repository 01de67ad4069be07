"""What heavy work does to everyone else."""

import asyncio
import json
import os
import subprocess
import sys
import time
from itertools import cycle

from tests.harness.processes import ROOT, environment
from tests.load.crowd import seated, stop_playing
from tests.load.heavy_parts import Parts, Visitor, client_of
from tests.load.meter import cpu_seconds, megabytes, note, percentile
from tests.load.sites import embedded, friends

GAMES, MOVES_A_SECOND = 200, 50
# A part passes if the moves' p99 is within MOST_MS or three times its idle value, nobody else gets
# a 503, and memory grows by less than MOST_MB.
MOST_MS, MOST_MB = 250, 50


class Others:
    """People who play, and five a second who open a light or a heavy page."""

    def __init__(self, site, tables, http, paths):
        self.site, self.tally, self.http, self.paths = site, tables[0].tally, http, paths

    async def watch(self, work):
        """Returns what the work said, the moves' p99, the 503s, and the most growth in memory."""
        self.tally.latencies.clear()
        self.tally.statuses.clear()
        self.tally.reconnections, readings, pages = 0, [megabytes(self.site)], []
        task, paths = asyncio.create_task(work), cycle(self.paths)
        while not task.done():
            pages.append(asyncio.create_task(Visitor(self.http).ask(next(paths))))
            for _ in range(4):
                await asyncio.sleep(0.05)
                readings.append(megabytes(self.site))
        statuses = await asyncio.gather(*pages)
        await asyncio.sleep(0.3)  # For the moves that it held up.
        assert set(statuses) <= {200, 503}, statuses
        refused = statuses.count(503) + self.tally.statuses[503] + self.tally.reconnections
        p99 = percentile(self.tally.latencies, 0.99)
        return task.result(), p99, refused, max(readings) - readings[0]


def seed_largest(env):
    command = [sys.executable, "-m", "tests.load.largest"]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def heavy(folder, parts=()):
    """Each heavy route and command at its largest, beside 50 moves a second, on SQLite."""
    largest = seed_largest(environment(folder))
    with embedded(folder, DARA_RATE_LIMITS="1") as (site, env):
        tables = friends(env, GAMES, length=240)
        async with client_of(site) as http, seated(tables, site.url):
            game = f"/g/{tables[0].pages[0].game}"
            paths = ["/", game, f"{game}/record.txt", "/rules", f"{game}/preview.png"]
            others = Others(site, tables, http, paths)
            work = Parts(site, env, http, largest)
            for table in tables:
                table.play(GAMES / MOVES_A_SECOND)
            await others.watch(asyncio.sleep(1))  # The first pages load code and templates.
            _, idle, _, _ = await others.watch(asyncio.sleep(5))
            most_ms, memory, missed = max(3 * idle, MOST_MS), megabytes(site), []
            note("idle", f"p99 {idle:.0f} ms, {memory:.0f} MB")
            note("at most", f"p99 {most_ms:.0f} ms, no 503 for others, {MOST_MB} MB more")
            for name in (name for name in Parts.NAMES if name in parts or not parts):
                part, began, cpu = getattr(work, name), time.perf_counter(), cpu_seconds(site)
                print(f"  {name}: {part.__doc__}", flush=True)
                said, p99, refused, growth = await others.watch(part())
                is_met = p99 <= most_ms and not refused and growth < MOST_MB
                missed += [name] * (not is_met)
                cost = (
                    f"{time.perf_counter() - began:.0f} s, {cpu_seconds(site) - cpu:.1f} s of CPU"
                )
                figures = f"p99 {p99:.0f} ms, {refused} refused, {growth:+.0f} MB"
                note(f"  {figures}", f"{'met' if is_met else 'MISSED'}  ({cost}; {said or 'done'})")
            await stop_playing(tables)
            note("memory at the end, against idle", f"{megabytes(site) - memory:+.0f} MB")
    note("load at the end", f"{os.getloadavg()[0]:.1f}")
    note("all parts", f"MISSED: {', '.join(missed)}" if missed else "met")
