"""What a change has cost: this checkout beside an earlier commit, on one machine at one time."""

from contextlib import ExitStack
from statistics import median

from tests.harness.commits import unpack
from tests.harness.processes import ROOT
from tests.load.crowd import seated
from tests.load.meter import judge, measure, note
from tests.load.sites import embedded, friends

ROUNDS = 5


async def compare(folder, commit):
    """250 games at 100 moves/s, by turns on an earlier commit and on this checkout."""
    checkouts = {commit: unpack(commit, folder / "earlier"), "this checkout": ROOT}
    costs = {name: [] for name in checkouts}
    with ExitStack() as servers:
        turns = []
        for number, (name, checkout) in enumerate(checkouts.items()):
            site, env = servers.enter_context(embedded(folder / str(number), checkout))
            turns.append((name, site, friends(env, 250, checkout=checkout)))
        for number in range(1, ROUNDS + 1):
            for name, site, tables in turns:
                async with seated(tables, site.url):
                    run = await measure(tables, [site], seconds=8, warm_up=2)
                costs[name].append(run.cpu_per_move)
                note(f"round {number}, {name}", run)
            turns.reverse()  # So that a machine which is slowing down favours neither.
    for name, each in costs.items():
        spread = f"{min(each):.2f} to {max(each):.2f}"
        note(f"median, {name}", f"{median(each):.2f} ms of CPU a move ({spread})")
    earlier, now = map(median, costs.values())
    judge(f"CPU a move, against {commit}", now / earlier, 1.1, "×")
