"""Labelled positions from the engine's games against itself."""

import itertools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.lab.training.layout import EXAMPLE_WORDS, SESSION
from engine.rules import NIGER, PRESETS, SWITCHES, Rules, symmetry
from engine.search.encoding import encode_rules
from engine.search.layout import STATE
from engine.search.native import KERNEL_SOURCES, Library
from engine.search.searcher import UNLIMITED, TranspositionTable
from engine.search.weights import Weights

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


def _rule_sets(slots: int) -> list[int]:
    """Return every combination of switches once, common ones often, and `niger` for the rest."""
    every = [Rules(*values) for values in itertools.product(*SWITCHES.values())]
    known = [PRESETS["classic"], PRESETS["open"], Rules(no_return="on")] * 48
    return [encode_rules(rules) for rules in (*every, *known, *[NIGER] * slots)[:slots]]


RULE_SETS = _rule_sets(SESSION["rule_sets"].shape[0])


def play_examples(weights: Weights, depth: int, size: int, seed: int) -> Examples:
    session, state, table = (
        np.zeros((), SESSION),
        np.zeros((), STATE),
        TranspositionTable(3 + 2 * depth),
    )
    session["random"], session["depth"], session["rule_sets"] = seed, depth, RULE_SETS
    state["network"] = weights.ctypes.data
    state["table"], state["table_mask"] = table.words.ctypes.data, table.mask
    state["node_limit"] = UNLIMITED
    examples = np.empty((size, EXAMPLE_WORDS), np.int64)
    TRAINER.call("self_play", state.ctypes.data, session.ctypes.data, examples.ctypes.data, size)
    return examples
