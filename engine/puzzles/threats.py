"""Capture threats, which can be seen on the board without a search."""

from engine.rules import NIGER, Position, Side, legal_moves


def ready_holes(position: Position, side: Side) -> int:
    """Return the holes where `side` could close a row with one step, whoever is to move."""
    steps = legal_moves(Position(position.pieces, side, (0, 0)), NIGER)
    holes = {step.target for step in steps if step.victim is not None}
    return sum(1 << hole for hole in holes if hole is not None)
