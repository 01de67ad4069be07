"""Grades, turning points and explanations, from opinions that the tests make up."""

import pytest

from engine.review import (
    Assessment,
    Cause,
    Grade,
    Opinion,
    explain,
    find_mistakes,
    is_good_enough,
    searches,
    turning_point,
)
from engine.rules import NIGER, Game, Move, Side
from games.presenters.board import hole_names
from games.study.presenters.explanations import CAUSES, describe_at_once
from tests import positions
from tests.games.study.samples import RACE
from tests.random_games import EVERY_RULE_SET, random_game

DROPS = random_game(NIGER, seed=1, plies=6)
SPARE = "ww...w/..w.../....../..b..b/bb.... b 0 0 0"  # RACE, with a fourth piece each.


def opinion(chances, line="", proven=False):
    return Opinion(chances, tuple(map(Move.parse, line.split())), proven)


def assessed(*chances):
    """Build assessments in which the best move always keeps Black's previous chances."""
    rivals = [None, *(opinion(each, "a1") for each in chances)]
    return [Assessment(opinion(each), rival) for each, rival in zip(chances, rivals, strict=False)]


def turned_at(*chances, winner=None):
    assessments = assessed(*chances)
    turning = turning_point(find_mistakes(DROPS, assessments), assessments, winner)
    return turning and turning.ply


def test_a_move_is_graded_by_what_it_costs_its_own_side():
    found = find_mistakes(DROPS, assessed(0.5, 0.42, 0.62, 0.2, 0.1, 0.05))
    assert [(m.ply, str(m.side), m.grade) for m in found] == [
        (1, "black", Grade.INACCURACY),
        (2, "white", Grade.MISTAKE),
        (3, "black", Grade.BLUNDER),
    ]


def test_a_fall_that_the_better_move_shares_is_nobodys_fault():
    assessments = [Assessment(opinion(0.8)), Assessment(opinion(0.3), opinion(0.32, "a1"))]
    assert find_mistakes(DROPS, assessments) == []


@pytest.mark.parametrize(
    ("chances", "ply"),
    [
        ((0.5, 0.05, 0.5, 0.35, 0.3, 0.1, 0.0), 5),  # Black recovered from the early blunder.
        ((0.5, 0.5, 0.9, 0.8, 0.9, 0.9, 1.0), 2),
        ((0.5, 0.42, 0.41, 0.37, 0.33, 0.28, 0.2), 1),  # One slip starts a slow decline.
        ((0.5, 0.1, 0.5, 0.45, 0.39, 0.34, 0.3), None),  # A slow decline follows a recovery.
        ((0.5, 0.5, 0.9, 0.55, 0.55, 0.5, 0.5), 2),  # A draw.
        ((0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8), None),
    ],
)
def test_the_turning_point_is_where_the_game_went_for_good(chances, ply):
    assert turned_at(*chances) == ply


def test_no_move_turned_a_game_whose_winner_was_not_ahead():
    ahead, level = (0.5, 0.5, 0.9, 0.9), (0.5, 0.5, 0.9, 0.5)
    assert [turned_at(*ahead, winner=side) for side in Side] == [2, None]
    assert [turned_at(*level, winner=side) for side in Side] == [None, None]


def test_another_try_must_win_back_what_was_lost():
    [blunder] = find_mistakes(DROPS, assessed(0.6, 0.2))
    [slip] = find_mistakes(DROPS, assessed(0.6, 0.52))
    assert [is_good_enough(blunder, opinion(c)) for c in (0.7, 0.55, 0.5)] == [True, True, False]
    assert [is_good_enough(slip, opinion(c)) for c in (0.58, 0.54)] == [True, False]


@pytest.mark.parametrize(
    ("start", "move", "after", "better", "cause", "row"),
    [
        (SPARE, "a1-a2", "c4-c5xa2", "c2-c1xc4", Cause.ALLOWS_ROW, "a5b5c5"),
        # White can close that row after the better move too, so the move did not allow it.
        (SPARE, "a1-a2", "c4-c5xa2", "c2-c1xf5", Cause.MISSES_ROW, "a1b1c1"),
        (SPARE, "a1-a2", "c4-c5xa2", "f2-f3", None, ""),
        (SPARE, "c2-c1xf5", "c4-c5xf2", "c2-c1xc4", Cause.ALLOWS_ROW, "a5b5c5"),
        (SPARE, "c2-c1xf5", "c4-c3", "c2-c1xc4", Cause.WRONG_VICTIM, ""),
        (SPARE, "f2-f3", "f5-f4 f3-e3 c4-c5xe3", "f2-f1 f5-f4 f1-e1 f4-f5",
         Cause.LEADS_TO_ROW, "a5b5c5"),
        (SPARE, "f2-f3", "f5-f4 f3-e3 f4-f5", "f2-f1 f5-f4 c2-c1xc4 f4-f5",
         Cause.FORGOES_ROW, "a1b1c1"),
        # The last capture is answered just beyond the end of the shorter line.
        (SPARE, "f2-f3", "f5-f4 f3-e3", "f2-f1 f5-f4 c2-c1xf4 c4-c5xf1", None, ""),
    ],
)  # fmt: skip
def test_only_what_the_lines_show_is_given_as_a_cause(start, move, after, better, cause, row):
    game = Game.from_text("niger", start)
    found = explain(game, Move.parse(move), opinion(0.2, after), opinion(0.6, better))
    assert ((found.cause, hole_names(found.row)) if found else (None, "")) == (cause, row)


def test_a_forced_win_is_spoken_of_only_when_proven():
    game, move = Game.from_text("niger", positions.SHUFFLE), Move.parse("a1-a2")

    def cause(after, better):
        found = explain(game, move, after, better)
        return found and found.cause

    assert cause(opinion(0, "f5-f4", True), opinion(0.5, "c1-c2")) is Cause.ALLOWS_WIN
    assert cause(opinion(0.5, "f5-f4"), opinion(1, "c1-c2", True)) is Cause.MISSES_WIN
    assert cause(opinion(0, "f5-f4"), opinion(1, "c1-c2")) is None


def test_a_move_that_repeats_for_the_third_time_is_said_to_draw():
    *moves, last = positions.THERE_AND_BACK * 2
    game = Game.from_text("niger", positions.SHUFFLE, moves)
    found = explain(game, Move.parse(last), opinion(0.5, proven=True), opinion(0.1, "c5-b5"))
    assert found.cause is Cause.ENDS_IN_DRAW


def test_every_cause_has_words():
    assert set(CAUSES) == set(Cause)


def test_the_wrong_victim_is_named_with_what_it_allows():
    game, move = Game.from_text("niger", SPARE), Move.parse("c2-c1xf5")
    assert describe_at_once(game, move, opinion(0.2, "c4-c5xf2"), opinion(0.6, "c2-c1xc4")) == (
        "The right row, but f5 is the wrong piece to take. "
        "This lets White close a5-b5-c5 next turn."
    )


def test_chances_are_blacks_whoever_is_to_move():
    for turn, chances in (("b", 1), ("w", 0)):
        [best] = searches.best_lines(Game.from_text("niger", RACE.replace(" b ", f" {turn} ")), 1)
        assert (best.chances, best.proven, len(best.line)) == (chances, True, 1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(0, len(EVERY_RULE_SET), 29))
def test_what_is_said_of_a_real_game_can_be_played_out(seed, monkeypatch):
    if seed:  # One game at the full depth is enough, since the rest differ only in their rules.
        monkeypatch.setattr(searches, "POSITION_NODES", 40_000)
    game = random_game(EVERY_RULE_SET[seed], seed, plies=70)
    assessments, previous = [], None
    for ply in range(len(game.positions)):
        assessments.append(searches.assess(game.rewound(ply), previous, len(game.moves)))
        assert Assessment.decode(assessments[-1].encode()) == assessments[-1]
        previous = assessments[-1].opinion
    mistakes = find_mistakes(game, assessments)
    assert mistakes, "random play has mistakes"
    for mistake in mistakes:
        before, move = game.rewound(mistake.ply - 1), game.moves[mistake.ply - 1]
        assert mistake.better.line[0] in set(before.legal_moves) - {move}
        found = explain(before, move, mistake.after, mistake.better)
        if found and found.cause is Cause.ALLOWS_ROW:
            closed = before.push(move).push(mistake.after.line[0]).position
            assert found.row.bit_count() == 3
            assert closed.pieces[mistake.side.other] & found.row == found.row
