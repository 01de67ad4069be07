import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tournaments.systems import look_ahead, round_robin, swiss, tiebreaks
from games.tournaments.systems.matching import BLACK, WHITE, Competitor
from games.tournaments.systems.tiebreaks import Outcome, RoundResult

seeded = settings(derandomize=True, deadline=None, max_examples=120)
seeds = st.integers(0, 2**30)


def after(field, draw, rng):
    players = {each.id: each for each in field}
    for black, white in draw.boards:
        score = rng.choice([2, 2, 2, 1, 0, 0])
        for me, other, colour, earned in (
            (black, white, BLACK, score),
            (white, black, WHITE, 2 - score),
        ):
            was = players[me]
            players[me] = was._replace(
                half_points=was.half_points + earned,
                colours=(*was.colours, colour),
                met=was.met | {other},
            )
    for me in draw.byes:
        players[me] = players[me]._replace(
            half_points=players[me].half_points + 2, byes=players[me].byes + 1
        )
    ordered = sorted(players.values(), key=lambda each: (-each.half_points, rng.random()))
    return tuple(each._replace(rank=rank) for rank, each in enumerate(ordered, start=1))


def newcomers(count):
    return tuple(Competitor(number, rank=number) for number in range(1, count + 1))


def faults(field, boards, byes):
    """In the order in which they must be avoided."""
    players = {each.id: each for each in field}
    colours = [
        (*players[pk].colours, colour)
        for board in boards
        for pk, colour in zip(board, (BLACK, WHITE), strict=True)
    ]
    in_line = sorted(field, key=lambda each: (each.byes, -each.rank))
    return (
        sum(max(abs(sum(each)) - 2, 0) for each in colours),
        sum(in_line.index(players[pk]) for pk in byes),
        sum(abs(sum(each[-3:])) == 3 for each in colours),
        sum((players[one].half_points - players[other].half_points) ** 2 for one, other in boards),
    )


def every_draw(players):
    if len(players) % 2:
        for resting in players:
            for boards, _ in every_draw([each for each in players if each != resting]):
                yield boards, [resting.id]
    elif not players:
        yield [], []
    else:
        first, *rest = players
        for other in (each for each in rest if each.id not in first.met):
            for boards, _ in every_draw([each for each in rest if each != other]):
                yield [(first.id, other.id), *boards], []
                yield [(other.id, first.id), *boards], []


@seeded
@given(st.integers(2, 8), seeds)
def test_no_other_swiss_round_has_lesser_faults_and_none_means_none(count, seed):
    rng, field = random.Random(seed), newcomers(count)
    for _ in range(count + 2):
        here = tuple(each for each in field if rng.random() < 0.9)
        if len(here) < 2:
            continue
        draw, others = swiss.pair(here, seed), list(every_draw(here))
        assert (draw is None) == (not others)
        if draw:
            assert faults(here, *draw) == min(faults(here, *other) for other in others)
            field = after(field, draw, rng)


@seeded
@given(st.integers(2, 60) | st.just(199), seeds)
def test_the_suggested_swiss_rounds_keep_every_rule(count, seed):
    rng, field = random.Random(seed), newcomers(count)
    for number in range(swiss.suggested_rounds(count)):
        draw = swiss.pair(field, seed + number)
        players = {each.id: each for each in field}
        assert sorted([*sum(draw.boards, ()), *draw.byes]) == sorted(players)
        assert not any(white in players[black].met for black, white in draw.boards)
        uneven, passed_over, streaks, _ = faults(field, *draw)
        assert uneven == 0
        if count > 8:  # With fewer, the test above says what could be avoided.
            assert (passed_over, streaks) == (0, 0)
        if count > 20:
            gaps = [
                abs(players[one].half_points - players[other].half_points)
                for one, other in draw.boards
            ]
            assert sum(gaps) <= 2 * (2 * number + 1) + count // 10
        field = after(field, draw, rng)


def test_a_swiss_draw_hangs_on_the_seed_and_not_on_the_order():
    field = tuple(Competitor(number) for number in range(24))
    assert swiss.pair(field, 1) == swiss.pair(field[::-1], 1) != swiss.pair(field, 2)


def test_players_who_have_met_all_their_neighbours_are_paired_further_off():
    field = tuple(
        Competitor(n, rank=n, met=frozenset(range(n - 17, n + 18)) - {n}) for n in range(40)
    )
    assert all(abs(black - white) > 17 for black, white in swiss.pair(field, 1).boards)


def test_the_berger_table_for_six():
    rounds = [" ".join(f"{a}-{b}" for a, b in round_robin.berger_round(6, n)) for n in range(1, 6)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize("count", range(2, 26))
def test_an_undisturbed_round_robin_is_its_berger_table(count):
    rng, field, table = random.Random(count), newcomers(count), tuple(range(1, count + 1))
    rounds = count - 1 + count % 2
    for number in range(1, rounds + 1):
        assert round_robin.rounds_left(field) == rounds - number + 1
        draw = round_robin.pair(field, table, number)
        assert list(draw.boards) == [
            b for b in round_robin.berger_round(count, number) if max(b) <= count
        ]
        field = after(field, draw, rng)
    assert round_robin.pair(field, table, rounds + 1) is None
    for player in field:
        assert (len(player.met), len(player.colours), player.byes) == (
            count - 1,
            count - 1,
            count % 2,
        )
        assert abs(sum(player.colours)) <= 1


@seeded
@given(st.integers(2, 12), st.integers(0, 3), seeds)
def test_with_latecomers_and_rests_everyone_still_meets_everyone_once(count, late, seed):
    rng, field, table = random.Random(seed), newcomers(count), tuple(range(1, count + 1))
    meetings, number = Counter(), 0
    while number < 2 or round_robin.rounds_left(field):
        number += 1
        assert number <= count + late + 6
        if number == 2:
            field += newcomers(count + late)[count:]
        here = tuple(each for each in field if number not in (2, 3) or rng.random() < 0.8)
        if draw := round_robin.pair(here, table, number):
            meetings.update(map(frozenset, draw.boards))
            field = after(field, draw, rng)
    assert meetings == Counter(map(frozenset, combinations(range(1, count + late + 1), 2)))


# The sixteen-player Swiss of Mario Held's "Exercises in tie-breaking" (FIDE, rules of 2023).
# A round is a result and an opponent; "f" marks a forfeit, "b" a bye and "m" a round missed.
HELD = {
    1: ("+9 =13 =2 +15 =4", 12.5),
    2: ("+10 +7 =1 +16 =3", 13),
    3: ("=11 +6 +8 =4 =2", 15.5),
    4: ("+12 =b +13 =3 =1", 15),
    5: ("-13 -15 +11 =7 +10", 8.5),
    6: ("-14 -3 +b +10 +8", 12),
    7: ("+15 -2 -16 =5 -11", 14.5),
    8: ("=16 +14 -3 +13 -6", 13.5),
    9: ("-1 -10 =b -f +b", 9),
    10: ("-2 +9 -15 -6 -5", 13),
    11: ("=3 -16 -5 +f +7", 13.5),
    12: ("-4 +b +f -m -m", 11.5),
    13: ("+5 =1 -4 -8 -14", 14),
    14: ("+6 -8 -f -m +13", 11),
    15: ("-7 +5 +10 -1 -16", 12),
    16: ("=8 +11 +7 -2 +15", 12.5),
}


def outing(text):
    points, rest = {"+": 1, "=": 0.5, "-": 0}[text[0]], text[1:]
    unplayed = {"b": Outcome.BYE, "f": Outcome.FORFEIT, "m": Outcome.MISSED}
    return (
        RoundResult(unplayed[rest], points)
        if rest in unplayed
        else RoundResult(Outcome.PLAYED, points, int(rest))
    )


def test_the_tiebreaks_agree_with_a_published_example():
    cards = {
        player: [outing(each) for each in rounds.split()] for player, (rounds, _) in HELD.items()
    }
    assert tiebreaks.buchholz(cards) == {
        player: published for player, (_, published) in HELD.items()
    }
    # Ours is for round robins, so it is compared where the Swiss rules adjust nothing.
    published = {
        1: 8,
        2: 9.5,
        3: 10.5,
        5: 4.25,
        7: 3.25,
        8: 5.25,
        10: 1.5,
        13: 4.25,
        15: 3.5,
        16: 7.25,
    }
    assert {player: tiebreaks.sonneborn_berger(cards)[player] for player in published} == published


@seeded
@given(st.integers(1, 7), seeds)
def test_in_a_whole_round_robin_the_tiebreaks_have_their_known_sums(half, seed):
    rng, count = random.Random(seed), 2 * half
    cards = {player: [] for player in range(count)}
    for one, other in combinations(cards, 2):
        score = rng.choice([0, 0.5, 1])
        cards[one].append(RoundResult(Outcome.PLAYED, score, other))
        cards[other].append(RoundResult(Outcome.PLAYED, 1 - score, one))
    points = tiebreaks.points_of(cards)
    assert tiebreaks.buchholz(cards) == {
        pk: sum(points.values()) - own for pk, own in points.items()
    }
    given_away = sum(own * (count - 1 - own) for own in points.values())
    assert sum(tiebreaks.sonneborn_berger(cards).values()) == given_away


@pytest.mark.parametrize("count", range(2, 13))
def test_every_swiss_round_that_is_asked_for_is_played_if_the_field_allows(count):
    possible = count - 1 + count % 2
    for asked in range(1, possible + 2):
        for seed in range(6):
            rng, field = random.Random(seed), newcomers(count)
            for number in range(min(asked, possible)):
                draw = swiss.pair(field, seed + number, asked - number)
                assert draw, (asked, seed, number)
                field = after(field, draw, rng)
            assert all(len(each.met) + each.byes == min(asked, possible) for each in field)
            assert max(each.byes for each in field) <= 1


def test_a_look_ahead_that_gives_up_still_pairs_the_round(monkeypatch):
    monkeypatch.setattr(look_ahead, "_MAX_STEPS", 0)
    assert swiss.pair(newcomers(6), 1, 5) == swiss.pair(newcomers(6), 1)
