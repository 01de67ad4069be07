"""The compiled engine. Importing this compiles nothing and does not load Numba."""

from engine.search.counting import generated_moves, perft
from engine.search.native import KERNEL, CompileError
from engine.search.player import choose_move
from engine.search.weights import shipped_weights

__all__ = ["CompileError", "choose_move", "generated_moves", "perft", "prepare"]


def prepare() -> None:
    """Returns once compiled code is loaded; on a cold cache a child process compiles it first."""
    KERNEL.load()
    shipped_weights()
