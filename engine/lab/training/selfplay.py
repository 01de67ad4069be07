"""Labelled positions from the engine's games against itself."""

import itertools
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lab.training.layout import EXAMPLE_WORDS, SESSION
from engine.rules import NIGER, PRESETS, SWITCHES, Geometry, Rules, symmetry
from engine.search.encoding import encode_rules
from engine.search.layout import CHAMPION, STATE
from engine.search.native import KERNEL_SOURCES, Library
from engine.search.searcher import UNLIMITED, TranspositionTable
from engine.search.weights import Weights, check_weights, network_of

HERE = Path(__file__).parent
TRAINER = Library(
    "engine.lab.training.kernel.exports",
    (
        *KERNEL_SOURCES,
        *sorted(HERE.glob("kernel/*.py")),
        HERE / "layout.py",
        Path(symmetry.__file__),
    ),
)

Examples = NDArray[np.int64]


def _combinations(board: Geometry, skipped: tuple[str, ...]) -> list[Rules]:
    """Return every rule set of a board, except those with a `skipped` setting."""
    settings = ([f"{name}={value}" for value in values] for name, values in SWITCHES.items())
    kept = ([each for each in values if each not in skipped] for values in settings)
    every = (Rules.parse(",".join(("niger", *each))) for each in itertools.product(*kept))
    return [rules for rules in every if rules.board is board]


def _rule_sets(board: Geometry) -> list[Rules]:
    """Return the mix of games: rare rule sets once, known ones often, and the main one most."""
    if board is Geometry.SIX_BY_FIVE:
        # The network has no input for these two settings, and sees their captures as threats.
        rare = _combinations(board, ("long-rows=trim", "centre-first=on"))
        known, main = [PRESETS["classic"], PRESETS["open"], Rules(no_return="on")] * 48, NIGER
    else:
        # A draw when blocked is too rare here to be worth half of these games.
        rare = _combinations(board, ("blocked=draws",))
        others = [replace(PRESETS[name], board=board) for name in ("classic", "open", "dili")]
        known, main = [Rules(board=board)] * 240 + others * 24, PRESETS["dala"]
    return [*rare, *known, *[main] * SLOTS][:SLOTS]


SLOTS = SESSION["rule_sets"].shape[0]
RULE_SETS: dict[str, list[int]] = {
    CHAMPION: [encode_rules(NIGER)] * SLOTS,
    **{board: [encode_rules(rules) for rules in _rule_sets(board)] for board in Geometry},
}


class Effort(NamedTuple):
    """A label's search ends at `depth`, or with the first iteration that passes `nodes`.

    With `nodes` it prunes as Champion does.
    """

    depth: int
    nodes: int = UNLIMITED


def play_examples(network: str, weights: Weights, effort: Effort, size: int, seed: int) -> Examples:
    check_weights(weights, NIGER if network == CHAMPION else Rules(board=Geometry(network)))
    session, state = np.zeros((), SESSION), np.zeros((), STATE)
    table = TranspositionTable(min(3 + 2 * effort.depth, 14))
    session["random"], session["rule_sets"] = seed, RULE_SETS[network]
    session["depth"], session["nodes"] = effort
    state["network"], state["is_champions"] = weights.ctypes.data, network_of(weights) == CHAMPION
    state["selective"] = state["narrow"] = effort.nodes != UNLIMITED
    state["table"], state["table_mask"] = table.words.ctypes.data, table.mask
    state["node_limit"] = UNLIMITED
    examples = np.empty((size, EXAMPLE_WORDS), np.int64)
    TRAINER.call("self_play", state.ctypes.data, session.ctypes.data, examples.ctypes.data, size)
    return examples
