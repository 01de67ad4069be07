"""What can be seen on the board without looking ahead."""

from engine.rules import NIGER, Position, Side, legal_moves


def ready_holes(position: Position, side: Side) -> int:
    """Where `side` would close a row if it were to step now, whoever's turn it is."""
    steps = legal_moves(Position(position.pieces, side, (0, 0)), NIGER)
    holes = {step.target for step in steps if step.victim is not None}
    return sum(1 << hole for hole in holes if hole is not None)
