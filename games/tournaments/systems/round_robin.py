"""Round robin by the Berger tables, departing from them only for those who come late or rest."""

from collections.abc import Sequence
from itertools import combinations

from games.tournaments.systems.matching import (
    BLACK,
    WHITE,
    ColourCost,
    Competitor,
    RoundPairings,
    cheapest_matching,
)


def berger_round(players: int, number: int) -> list[tuple[int, int]]:
    """Return a round as pairs of places from 1, Black first. A place past `players` is a rest."""
    last = players + players % 2
    turning = last - 1
    pivot = (number - 1) * last // 2 % turning
    first_board = (pivot + 1, last) if number % 2 else (last, pivot + 1)
    others = [
        ((pivot + step) % turning + 1, (pivot - step) % turning + 1) for step in range(1, last // 2)
    ]
    return [first_board, *others]


def rounds_left(field: Sequence[Competitor]) -> int:
    """Return a lower bound, which is exact while nobody has missed a round."""
    left = _opponents_left(field)
    boards = max(len(field) // 2, 1)
    return max([*left, -(-sum(left) // (2 * boards))])


def pair(
    field: tuple[Competitor, ...], table: tuple[int, ...], number: int
) -> RoundPairings | None:
    """Return round `number`, or None if all have met. `table` holds the first round's players.

    Whoever has the most opponents left is paired first, so latecomers catch up.
    """
    places = dict(enumerate(table, start=1))
    listed = berger_round(len(table), number) if number < len(table) + len(table) % 2 else []
    by_table = [(places[one], places[other]) for one, other in listed if {one, other} <= {*places}]
    tabled = {frozenset(board): board for board in by_table}
    left = _opponents_left(field)
    costs = {
        (one, other): (2 * len(field) - left[one] - left[other]) * len(field)
        + (frozenset((field[one].id, field[other].id)) not in tabled)
        for one, other in combinations(range(len(field)), 2)
        if field[other].id not in field[one].met
    }
    pairs = [(field[one], field[other]) for one, other in cheapest_matching(len(field), costs)]
    boards = [
        tabled.get(frozenset((one.id, other.id))) or _seated(one, other) for one, other in pairs
    ]
    boards.sort(key=lambda board: by_table.index(board) if board in by_table else len(by_table))
    playing = {player for board in boards for player in board}
    resting = tuple(player.id for player in field if player.id not in playing)
    return RoundPairings(tuple(boards), resting) if boards else None


def _opponents_left(field: Sequence[Competitor]) -> list[int]:
    everyone = {player.id for player in field}
    return [len(everyone - player.met) - 1 for player in field]


def _seated(one: Competitor, other: Competitor) -> tuple[int, int]:
    def cost(way: tuple[Competitor, Competitor]) -> list[int]:
        both = zip(ColourCost.of(way[0], BLACK), ColourCost.of(way[1], WHITE), strict=True)
        return [blacks + whites for blacks, whites in both]

    black, white = min((one, other), (other, one), key=cost)
    return black.id, white.id
