"""When two positions are the same puzzle. Links and progress hold these ids: never change them."""

import hashlib

from engine.rules import Position
from engine.rules.symmetry import mirror_images

ID_LENGTH = 8


def canonical_form(position: Position) -> tuple[int, ...]:
    """Return a key that is the same for all mirror images, with or without colours swapped."""
    sides = (position.turn, position.turn.other)
    pieces = min(mirror_images(*(position.pieces[side] for side in sides)))
    return (*pieces, *(position.hands[side] for side in sides))


def puzzle_id(position: Position) -> str:
    """Return the puzzle's ID.

    Links and saved progress hold these IDs, so they must never change.
    """
    form = " ".join(map(str, canonical_form(position)))
    return hashlib.sha256(form.encode()).hexdigest()[:ID_LENGTH]
