"""Swiss pairing, as one matching in which each fault costs more than all lesser ones together."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from games.tournaments.systems.look_ahead import GaveUp, Matching, Pair, Planner
from games.tournaments.systems.matching import (
    BLACK,
    WHITE,
    ColourCost,
    Competitor,
    RoundPairings,
    cheapest_matching,
)

# The worst fault comes first. The library's weights have 127 bits.
_UNEVEN_COLOURS = 1 << 100
_BYE_HIGHER_UP = 1 << 80
_THIRD_IN_A_ROW = 1 << 64
_SCORE_GAP = 1 << 32
_IMBALANCE = 1 << 16
_CHANCE = 1 << 8

# The library holds the GIL while it works, so it is first offered only players of near rank.
_REACHES = (16, 48)


def suggested_rounds(players: int) -> int:
    """Return enough rounds to find one winner."""
    if players <= 2:
        return 1
    return max(3, (players - 1).bit_length())


def pair(field: tuple[Competitor, ...], seed: int, rounds_left: int = 1) -> RoundPairings | None:
    """Return the next of `rounds_left` rounds, or None if two players would have to meet again."""
    rng = random.Random(seed)
    players = rng.sample(sorted(field), len(field))
    players.sort(key=lambda player: (-player.half_points, player.rank))
    size = len(players) + len(players) % 2
    for reach in (*_REACHES, size):
        costs = _costs_within(reach, players, rng)
        matching = cheapest_matching(size, costs)
        is_whole = 2 * len(matching) == size
        if reach >= size or (is_whole and max(costs[each] for each in matching) < _THIRD_IN_A_ROW):
            break
    if not is_whole:
        return None
    with suppress(GaveUp):
        matching = _leaving_rounds(rounds_left, matching, players, rng)
    return _seat(matching, players, rng)


def _costs_within(reach: int, players: Sequence[Competitor], rng: random.Random) -> dict[Pair, int]:
    """Return the cost of each pair that may meet, and is at most `reach` places apart."""
    count = len(players)
    as_black, as_white = ([_cost(each, colour) for each in players] for colour in (BLACK, WHITE))
    costs: dict[Pair, int] = {}
    for high, player in enumerate(players):
        for low in range(high + 1, min(high + 1 + reach, count)):
            if players[low].id not in player.met:
                colours = min(as_black[high] + as_white[low], as_white[high] + as_black[low])
                gap = player.half_points - players[low].half_points
                costs[high, low] = colours + gap * gap * _SCORE_GAP + rng.randrange(_CHANCE)
    if count % 2:  # The bye is one more player. Whoever has just arrived was promised a game.
        order = sorted(range(count), key=lambda n: (players[n].byes, players[n].missed_last, -n))
        costs |= {(place, count): turn * _BYE_HIGHER_UP for turn, place in enumerate(order)}
    return costs


def _leaving_rounds(
    wanted: int, best: Matching, players: Sequence[Competitor], rng: random.Random
) -> Matching:
    """Return `best`, or a round near it that lets more of the `wanted` rounds be played."""
    planners = _planners(players)
    if planners[-1].is_safe(wanted):
        return best
    for rounds in range(min(wanted, len(players)), 1, -1):
        for planner in planners:
            if planner.plan(rounds - 1, after=best) is not None:
                return best
            if plan := planner.plan(rounds):
                costs = _costs_within(len(players), players, rng)
                candidates = [*plan, *_next_best(best, costs)]
                candidates.sort(key=lambda matching: sum(costs[each] for each in matching))
                with suppress(GaveUp):
                    return next(m for m in candidates if planner.plan(rounds - 1, after=m))
                return plan[0]
    return best


def _planners(players: Sequence[Competitor]) -> list[Planner]:
    """In an odd field, the first gives nobody a second bye, and the last does."""
    count = len(players)
    pairs = combinations(range(count), 2)
    unmet = [(one, other) for one, other in pairs if players[other].id not in players[one].met]
    if count % 2 == 0:
        return [Planner(count, unmet)]
    byes = [(place, count) for place in range(count)]
    first_byes = [bye for bye in byes if not players[bye[0]].byes]
    return [Planner(count + 1, unmet + first_byes), Planner(count + 1, unmet + byes, count)]


def _next_best(best: Matching, costs: dict[Pair, int]) -> Iterator[Matching]:
    """Yield the cheapest whole round without each one board of `best`."""
    for left_out in best:
        others = {each: cost for each, cost in costs.items() if each != left_out}
        if len(matching := cheapest_matching(2 * len(best), others)) == len(best):
            yield matching


def _seat(matching: Matching, players: Sequence[Competitor], rng: random.Random) -> RoundPairings:
    boards, byes = [], []
    for high, low in sorted(matching):
        if low == len(players):
            byes.append(players[high].id)
            continue
        ways = rng.sample([(players[high], players[low]), (players[low], players[high])], 2)
        black, white = min(ways, key=lambda way: _cost(way[0], BLACK) + _cost(way[1], WHITE))
        boards.append((black.id, white.id))
    return RoundPairings(tuple(boards), tuple(byes))


def _cost(player: Competitor, colour: int) -> int:
    beyond_two, is_third, imbalance = ColourCost.of(player, colour)
    return beyond_two * _UNEVEN_COLOURS + is_third * _THIRD_IN_A_ROW + imbalance * _IMBALANCE
