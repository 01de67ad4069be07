"""Champion on a fraction of its budget, from whichever checkout is on the path.

Reads a seed and a game's moves on each line; answers with a move, its nodes and its CPU seconds.
"""

import sys
import time
from dataclasses import asdict, replace

from engine import search
from engine.levels import LEVELS
from engine.rules import Game
from engine.search.searcher import Search


def scale_down(divisor):
    level = LEVELS["champion"]
    budgets = {name: value for name, value in asdict(level).items() if "nodes" in name}
    LEVELS["champion"] = replace(level, **{name: n // divisor for name, n in budgets.items()})


def note_searches():
    """Returns a list that each search joins as it starts."""
    searches, deepen = [], Search.deepen

    def noted(self, *arguments):
        searches.append(self)
        return deepen(self, *arguments)

    Search.deepen = noted
    return searches


def main():
    scale_down(int(sys.argv[1]))
    search.prepare()
    searches, game, known = note_searches(), Game(), []
    for line in sys.stdin:
        seed, *moves = line.split()
        if moves[: len(known)] != known:
            game, known = Game(), []
        for move in moves[len(known) :]:
            game = game.push(move)
        known, began = moves, time.thread_time()
        move = search.choose_move(game, "champion", int(seed))
        print(move, sum(each.nodes for each in searches), time.thread_time() - began, flush=True)
        searches.clear()


if __name__ == "__main__":
    main()
