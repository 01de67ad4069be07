"""The compiled engine. Importing this package compiles nothing and does not load Numba."""

from engine.search.movegen import generated_moves, perft
from engine.search.native import KERNEL, CompileError
from engine.search.player import choose_move
from engine.search.weights import shipped_weights

__all__ = ["CompileError", "choose_move", "generated_moves", "perft", "prepare"]


def prepare() -> None:
    """Load the kernel and the weights. If the cache is empty, compile the kernel first."""
    KERNEL.load()
    shipped_weights()
