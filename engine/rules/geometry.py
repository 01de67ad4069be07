"""The board's geometry. A hole is a number from 0 (a1) to 29 (f5); a set of holes is a bit mask."""

from collections.abc import Iterator

FILES = "abcdef"
RANKS = "12345"
WIDTH = len(FILES)
HEIGHT = len(RANKS)
HOLES = range(WIDTH * HEIGHT)
EVERY_HOLE = (1 << len(HOLES)) - 1

NAMES = tuple(file + rank for rank in RANKS for file in FILES)
HOLE_NAMED = {name: hole for hole, name in enumerate(NAMES)}
RANKS_FROM_TOP = tuple(HOLES[rank * WIDTH : (rank + 1) * WIDTH] for rank in range(HEIGHT)[::-1])


def _ray(hole: int, across: int, up: int) -> tuple[int, ...]:
    rank, file = divmod(hole, WIDTH)
    ray = []
    while 0 <= (file := file + across) < WIDTH and 0 <= (rank := rank + up) < HEIGHT:
        ray.append(rank * WIDTH + file)
    return tuple(ray)


# For each hole: the two rays along its rank, then the two along its file.
_AXES = tuple(
    ((_ray(hole, -1, 0), _ray(hole, 1, 0)), (_ray(hole, 0, -1), _ray(hole, 0, 1))) for hole in HOLES
)
NEIGHBOURS = tuple(tuple(sorted(ray[0] for axis in axes for ray in axis if ray)) for axes in _AXES)
INNER = sum(1 << hole for hole in HOLES if len(NEIGHBOURS[hole]) == 4)
RIM = EVERY_HOLE & ~INNER


def holes_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def lines_through(pieces: int, hole: int) -> list[int]:
    """Return the two unbroken lines that a piece in `hole` would be in: rank first, then file."""
    lines = []
    for axis in _AXES[hole]:
        line = 1 << hole
        for ray in axis:
            for other in ray:
                if not pieces >> other & 1:
                    break
                line |= 1 << other
        lines.append(line)
    return lines


def longest_line(pieces: int, hole: int) -> int:
    along_rank, along_file = lines_through(pieces, hole)
    return max(along_rank.bit_count(), along_file.bit_count())


def rows_through(pieces: int, hole: int) -> int:
    """Return the holes of the rows (lines of exactly three) that a piece in `hole` would be in."""
    rows = 0
    for line in lines_through(pieces, hole):
        if line.bit_count() == 3:
            rows |= line
    return rows
