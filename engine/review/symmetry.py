"""Moves that are mirror images of one another, in a position that is its own mirror image."""

from dataclasses import replace

from engine.rules import Game, Move, Position
from engine.rules.geometry import mirrored

_MIRRORS = ((True, False), (False, True), (True, True))


def alike_moves(game: Game) -> dict[Move, list[Move]]:
    """One of each set of legal moves that come to the same, with the others in its set."""
    # A position that may be repeated counts too, or one image could draw and the other not.
    mirrors = [
        axes
        for axes in _MIRRORS
        if all(_position_image(each, axes) == each for each in game.repeatable)
    ]
    sets = (
        sorted({move, *(_move_image(move, axes) for axes in mirrors)}, key=str)
        for move in game.legal_moves
    )
    return {first: others for first, *others in sets}


def _move_image(move: Move, axes: tuple[bool, bool]) -> Move:
    return Move(
        *(None if hole is None else mirrored(1 << hole, *axes).bit_length() - 1 for hole in move)
    )


def _position_image(position: Position, axes: tuple[bool, bool]) -> Position:
    black, white = (mirrored(pieces, *axes) for pieces in position.pieces)
    black_ban, white_ban = (ban and _move_image(ban, axes) for ban in position.bans)
    return replace(position, pieces=(black, white), bans=(black_ban, white_ban))
