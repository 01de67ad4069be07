"""Tables that number small patterns of holes, alike in every place and under every mirror image.

A cross is a hole with its two nearest holes in each direction, which decide whether a drop or a
step there makes a row. A square is three holes by three. A hole's neighbours are the four beside
it, told apart by their part in rows. A line's pattern is its holes as the digits of a number in
base 3.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.uint16]

# An arm of a cross has two holes, or fewer at the edge. Two arms make an axis, in either order.
_ARMS = [arm for length in range(3) for arm in itertools.product(range(3), repeat=length)]
_AXES = {
    frozenset(arms): number
    for number, arms in enumerate(itertools.combinations_with_replacement(_ARMS, 2))
}
AXES = len(_AXES)


def _lines(length: int) -> list[tuple[int, ...]]:
    return [line[::-1] for line in itertools.product(range(3), repeat=length)]


def _axis(line: tuple[int, ...], place: int) -> int:
    return _AXES[frozenset((line[:place][::-1][:2], line[place + 1 :][:2]))]


def _numbered(images: list[NDArray[np.int64]]) -> Table:
    """Give each pattern a number that it shares with its mirror images alone."""
    return np.unique(np.min(images, axis=0).ravel(), return_inverse=True)[1].astype(np.uint16)


def _crosses() -> Table:
    crosses = np.arange(3 * AXES * AXES).reshape(3, AXES, AXES)
    return _numbered([crosses, crosses.swapaxes(1, 2)])


def _squares() -> Table:
    squares = np.array(_lines(9)).reshape(-1, 3, 3)
    turned = [np.rot90(squares, turns, axes=(1, 2)) for turns in range(4)]
    images = [*turned, *(each.swapaxes(1, 2) for each in turned)]
    return _numbered([image.reshape(-1, 9) @ 3 ** np.arange(9) for image in images])


def _neighbours() -> Table:
    # The axes are the hole, then left, right, below and above. A hole has 8 kinds, and a neighbour
    # has a ninth for being off the board.
    codes = np.arange(8 * 9**4).reshape(8, 9, 9, 9, 9)
    flipped = [codes, codes.swapaxes(1, 2)]
    flipped += [each.swapaxes(3, 4) for each in flipped]
    return _numbered([*flipped, *(each.transpose(0, 3, 4, 1, 2) for each in flipped)])


# Each of these two is indexed by a line's pattern and a place in it. Their sum indexes CROSSES.
ALONG_RANK: Table = np.array(
    [[(line[at] * AXES + _axis(line, at)) * AXES for at in range(6)] for line in _lines(6)],
    np.uint16,
)
ALONG_FILE: Table = np.array(
    [[_axis(line, at) for at in range(5)] for line in _lines(5)], np.uint16
)
CROSSES = _crosses()
SQUARES = _squares()
NEIGHBOURS = _neighbours()
