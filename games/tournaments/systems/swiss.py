"""Swiss pairing, as one matching in which each fault costs more than all lesser ones together."""

import random
from collections.abc import Sequence

from games.tournaments.systems.matching import (
    BLACK,
    WHITE,
    ColourCost,
    Draw,
    Participant,
    cheapest_matching,
)

# Gravest first. The library's weights have 127 bits.
_UNEVEN_COLOURS = 1 << 100
_BYE_HIGHER_UP = 1 << 80
_THIRD_IN_A_ROW = 1 << 64
_SCORE_GAP = 1 << 32
_IMBALANCE = 1 << 16
_CHANCE = 1 << 8

# The library holds the interpreter while it works, so it is first offered only near neighbours.
_REACHES = (16, 48)


def suggested_rounds(players: int) -> int:
    """Enough to find one winner, and never so many that the pairings could run out."""
    if players <= 2:
        return 1
    return max(3, (players - 1).bit_length())


def pair(field: tuple[Participant, ...], seed: int) -> Draw | None:
    """None if someone would have to meet an opponent again."""
    rng = random.Random(seed)
    players = rng.sample(sorted(field), len(field))
    players.sort(key=lambda player: (-player.half_points, player.rank))
    for reach in _REACHES:
        draw, worst = _pair_within(reach, players, rng)
        if reach >= len(players) or (draw and worst < _THIRD_IN_A_ROW):
            return draw
    return _pair_within(len(players), players, rng)[0]


def _pair_within(
    reach: int, players: Sequence[Participant], rng: random.Random
) -> tuple[Draw | None, int]:
    """With the cost of its worst board."""
    count = len(players)
    as_black, as_white = ([_cost(each, colour) for each in players] for colour in (BLACK, WHITE))
    costs: dict[tuple[int, int], int] = {}
    for high, player in enumerate(players):
        for low in range(high + 1, min(high + 1 + reach, count)):
            if players[low].id not in player.met:
                colours = min(as_black[high] + as_white[low], as_white[high] + as_black[low])
                gap = player.half_points - players[low].half_points
                costs[high, low] = colours + gap * gap * _SCORE_GAP + rng.randrange(_CHANCE)
    if count % 2:  # The bye is one more player.
        bye_order = sorted(range(count), key=lambda place: (players[place].byes, -place))
        costs |= {(place, count): turn * _BYE_HIGHER_UP for turn, place in enumerate(bye_order)}
    matching = cheapest_matching(count + count % 2, costs)
    if 2 * len(matching) < count:
        return None, 0
    boards, byes = [], []
    for high, low in matching:
        if low == count:
            byes.append(players[high].id)
            continue
        ways = rng.sample([(high, low), (low, high)], 2)
        black, white = min(ways, key=lambda way: as_black[way[0]] + as_white[way[1]])
        boards.append((players[black].id, players[white].id))
    return Draw(tuple(boards), tuple(byes)), max(map(costs.__getitem__, matching), default=0)


def _cost(player: Participant, colour: int) -> int:
    beyond_two, is_third_in_a_row, imbalance = ColourCost.of(player, colour)
    return (
        beyond_two * _UNEVEN_COLOURS + is_third_in_a_row * _THIRD_IN_A_ROW + imbalance * _IMBALANCE
    )
