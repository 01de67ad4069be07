"""When two positions are the same puzzle. Links and progress hold these ids: never change them."""

import hashlib

from engine.rules import Position
from engine.rules.geometry import HEIGHT, WIDTH, holes_in

ID_LENGTH = 8


def mirrored(holes: int, across: bool, over: bool) -> int:
    """With the files reversed if `across`, and the ranks if `over`."""
    image = 0
    for hole in holes_in(holes):
        rank, file = divmod(hole, WIDTH)
        rank, file = HEIGHT - 1 - rank if over else rank, WIDTH - 1 - file if across else file
        image |= 1 << rank * WIDTH + file
    return image


def canonical_form(position: Position) -> tuple[int, ...]:
    """Equal for a position's mirror images, its half turn, and all those with colours swapped."""
    sides = (position.turn, position.turn.other)
    pieces = min(
        tuple(mirrored(position.pieces[side], across, over) for side in sides)
        for across in (False, True)
        for over in (False, True)
    )
    return (*pieces, *(position.hands[side] for side in sides))


def puzzle_id(position: Position) -> str:
    form = " ".join(map(str, canonical_form(position)))
    return hashlib.sha256(form.encode()).hexdigest()[:ID_LENGTH]
