"""The board's symmetries: the mirror images of holes, moves and positions."""

from dataclasses import replace
from operator import itemgetter

from engine.rules.game import Game
from engine.rules.geometry import HEIGHT, WIDTH, holes_in
from engine.rules.move import Move
from engine.rules.position import Position

# For each image, where each hole goes.
_MIRRORS = tuple(
    tuple(rank * WIDTH + file for rank in ranks for file in files)
    for files in (range(WIDTH), range(WIDTH)[::-1])
    for ranks in (range(HEIGHT), range(HEIGHT)[::-1])
)


def mirror_images(*masks: int) -> list[tuple[int, ...]]:
    """Return the four images of some sets of holes, each as a tuple like `masks`.

    The order is: unchanged, ranks reversed, files reversed, both reversed.
    """
    return [
        tuple(sum(1 << mirror[hole] for hole in holes_in(mask)) for mask in masks)
        for mirror in _MIRRORS
    ]


def text_images(holes: str) -> list[str]:
    """Return the four images of a board that is written with one character for each hole."""
    return ["".join(itemgetter(*mirror)(holes)) for mirror in _MIRRORS]


def position_images(position: Position) -> list[Position]:
    """Return the position's four images, in the order of `mirror_images`."""
    bans = (_move_images(ban) if ban else [None] * len(_MIRRORS) for ban in position.bans)
    return [
        replace(position, pieces=(black, white), bans=(black_ban, white_ban))
        for (black, white), black_ban, white_ban in zip(
            mirror_images(*position.pieces), *bans, strict=True
        )
    ]


def equivalent_moves(game: Game) -> dict[Move, list[Move]]:
    """Group the legal moves that symmetry makes equivalent, as {first move: the others}."""
    symmetries = set(range(len(_MIRRORS)))
    # Positions that can recur must be symmetric too, or one move could draw and its image not.
    for position in game.repeatable:
        symmetries &= {i for i, image in enumerate(position_images(position)) if image == position}
        if len(symmetries) == 1:
            return {move: [] for move in game.legal_moves}
    groups = (
        sorted({images[index] for index in symmetries}, key=str)
        for images in map(_move_images, game.legal_moves)
    )
    return {first: others for first, *others in groups}


def _move_images(move: Move) -> list[Move]:
    return [Move(*(None if hole is None else mirror[hole] for hole in move)) for mirror in _MIRRORS]
