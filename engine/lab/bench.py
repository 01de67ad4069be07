"""The benchmark. Its node count is a signature, which changes only with the search or weights."""

import time
from typing import NamedTuple

from engine import search
from engine.levels import LEVELS
from engine.rules import Game
from engine.search.searcher import Limits, Search, SearchOptions

DEPTH = 12
POSITIONS = (
    ("niger", "....../....../....../....../...... b 12 12 0"),
    ("niger", "....../..wb../.bbww./..wb../...... b 8 8 0"),
    ("niger", "bbwb.b/ww.wbb/wbwbw./.bbw.w/bw.wwb b 0 0 0"),
    ("niger", "b.w.../.bw.b./w.bw../.wb.b./..w... w 0 0 3"),
    ("open", ".bw.../wbwb../.wbw.b/.bw.b./...w.. b 5 5 0"),
    ("niger,no-return=on", ".bwb.w/bw.wb./wbwb.w/b.bwb./.w..w. b 0 0 0"),
    ("classic,drop-rows=capture,take-from=rim", "....../.bw.../.wbb../..ww../...b.. b 8 8 0"),
)
AS_CHAMPION = SearchOptions(contempt=LEVELS["champion"].contempt, narrow=True, champion=True)
# Champion has one network for drops and one for steps, so it searches a position of each again.
SEARCHES = (
    *((each, SearchOptions()) for each in POSITIONS),
    *((each, AS_CHAMPION) for each in POSITIONS[1:3]),
)


class Bench(NamedTuple):
    nodes: int
    seconds: float


def run_bench() -> Bench:
    search.prepare()
    nodes, started = 0, time.thread_time()
    for (rules, position), options in SEARCHES:
        game = Game.from_text(rules, position)
        running = Search(game, dict.fromkeys(game.legal_moves, 0), Limits(DEPTH), options)
        list(running.deepen())
        nodes += running.nodes
    return Bench(nodes, time.thread_time() - started)
