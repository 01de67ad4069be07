"""Each reason on the board, and the audit that checks it with the rules alone."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from engine.cli.reasons import reasons
from engine.lab.reasons import survey
from engine.lab.reasons.audit import Unfounded, audit
from engine.review import Assessment, Cause, Opinion, explain, thinking
from engine.review.playing_on import play_on
from engine.rules import Game, Move
from engine.rules.geometry import EVERY_HOLE
from games.study.presenters.explanations import describe_cause, present_reason
from tests.games.study.samples import RACE

# The position, the line played, the better line, and what the review says.
CASES = {
    Cause.READY_ROW: (
        "bb...b/wwbwb./b.wbbw/ww.bw./w..wbb w 1 2 0",
        "f4 c2 c1 f5-e5xc1",
        "c5 b1 e5 f1-f2",
        "In the line that follows: Black has e3-e4-e5 ready to close when stepping starts.",
    ),
    Cause.TWO_THREATS: (
        "bbw.../w.w.b./bwwbbb/w..bwb/.w.w.. w 0 0 2",
        "b3-b4xf2 d3-d4 c3-d3 f3-f4xd3",
        "a2-b2xe4 b5-b4 c5-b5 d2-c2",
        "In the line that follows: Black threatens rows at d3 and f4, and White cannot stop both.",
    ),
    Cause.UNFILLED_HOLE: (
        "wwbw.b/..bbwb/wbwbb./bww.wb/b.bw.w w 0 1 0",
        "b1 f4-f3xc3",
        "f3",
        "White has not filled f3, and Black closes d3-e3-f3 there.",
    ),
    Cause.LEAVES_HOLE: (
        "wwbw.b/.bbbw./..wbbb/bwww../bwb..w w 0 0 0",
        "c3-b3xf5 d3-c3xe4",
        "b2-b3",
        "White has left c3, and Black closes c3-c4-c5 there.",
    ),
    Cause.UNGUARDED_ROW: (
        "w.b.../.w...w/bbbw../.www.b/w.bbbw w 0 0 1",
        "a5-b5 a3-a2 f4-e4 a2-a3xd3",
        "d2-e2 c5-c4 f4-e4 c4-d4",
        "In the line that follows: Black opens and closes a3-b3-c3, as White cannot guard a3.",
    ),
    Cause.SWING: (
        ".wwbw./b.w.b./b.wb.b/w..www/bbbw.b w 0 0 1",
        "b5-a5 e4-d4xa2 c4-b4 a1-a2xb4 d2-c2 a2-a1xc3",
        "e2-e3 e4-d4xa2 e3-e2xa3 a1-a2 e2-e3 a2-a1xe3",
        "In the line that follows: Black swings between a1 and a2, closing a row each time.",
    ),
    Cause.UNSTOPPABLE_ROW: (
        "bb...b/wwbwbw/b.wbbw/ww.bwb/w..wbb w 0 1 0",
        "c5 f5-e5xc3 b4-b3 c4-c3xb3",
        "c1 f5-e5xc1 c3-b3xc4 e5-d5",
        "In the line that follows: Black threatens c3-d3-e3, and White cannot stop it.",
    ),
    Cause.NO_SAFE_STEP: (
        ".bw.bw/..w.../.w.bwb/b.bbww/.bwwbb w 2 3 0",
        "f4 e4 b2 c3 d4 b5-b4 c5-b5 a2-a3 b5-c5 a3-a4 c5-b5 a4-a5 b5-c5 a5-b5 c5-d5 b5-c5 b3-a3 "
        "b4-b3xb2",
        "b2 b4 d4 e4 a3 c2-c3 f5-f4 e5-d5 c1-c2 b5-a5 c5-b5 a5-a4 b5-a5 d5-c5 f4-f5 f3-f4 f5-e5 "
        "c5-d5",
        "In the line that follows: White runs out of safe steps: each one lets Black close a row.",
    ),
    Cause.NO_ROOM: (
        "classic,safe-rows=off,no-return=on: .bwbw./wwbwbw/.bw.wb/..bwbb/...... b 3 3 0",
        "f1 b2 d3 e1 a3 d1 a3-a2 a4-a5 a2-a1 d1-c1 a1-b1 d2-d1xb5 c2-d2xc1 b4-b5xd5",
        "d3 b2 c1 a3 a2 f1 b5-a5 b4-b5 e2-e1 a4-b4 c1-b1 e5-f5 f2-e2 b4-a4",
        "In the line that follows: Black runs out of room, with two steps at most to choose from.",
    ),
    Cause.BLOCKED: (
        "....../b...../....../wb..../wwb... b 0 0 0",
        "a4-a5 a2-a3",
        "a4-a3",
        "In the better line: White is hemmed in, with no step left.",
    ),
    Cause.NO_DROP: (
        "bwwbbw/wwb..w/...bb./bb..ww/wbwb.b w 1 2 0",
        "c2 a3 e4 c4-c3xf4",
        "a3 pass c2 c4-c3xf2",
        "In the better line: Black runs out of legal drops, and loses what is still in hand.",
    ),
    Cause.ALLOWS_ROW: (
        RACE,
        "a1-a2 c4-c5xa2",
        "c2-c1xc4",
        "This lets White close a5-b5-c5 next turn.",
    ),
}


def moves(text):
    return tuple(map(Move.parse, text.split()))


def mistake_in(cause):
    start, played, better, _ = CASES[cause]
    rules, _, position = start.rpartition(": ")
    (move, *follows), better = moves(played), moves(better)
    after = Opinion(0.5, tuple(follows[:1]), played_on=tuple(follows))
    return (
        Game.from_text(rules or "niger", position),
        move,
        after,
        Opinion(0.5, better[:1], played_on=better),
    )


def claim_for(cause):
    game, move, after, better = mistake_in(cause)
    return survey.claim_of(game, move, better.line[0], explain(game, move, after, better))


@pytest.mark.parametrize("cause", CASES)
def test_a_reason_is_found_worded_and_confirmed(cause):
    claim = claim_for(cause)
    assert claim.cause == cause
    assert describe_cause(*mistake_in(cause)) == CASES[cause][-1]
    audit(claim)


@pytest.mark.parametrize("cause", CASES)
def test_the_audit_refuses_a_claim_that_was_tampered_with(cause):
    claim = claim_for(cause)
    forgeries = [
        replace(claim, is_missed=not claim.is_missed),
        replace(claim, row=claim.row ^ {"f1"}, holes=claim.holes ^ {"f1"}),
        replace(claim, line=(*claim.line, "a1-a1")),
        replace(claim, contrast=claim.line),
        replace(claim, cause="blocked" if cause is Cause.SWING else "swing"),
    ]
    for forgery in forgeries:
        with pytest.raises(Unfounded):
            audit(forgery)


def test_a_threat_that_can_be_met_is_not_called_unstoppable():
    played = Game.from_text("niger", "ww.b.w/..w.../....../.....b/bb.... b 0 0 0")
    found = explain(
        played,
        Move.parse("f2-f3"),
        Opinion(0.2, moves("f5-f4 f3-e3 c4-c5xe3")),
        Opinion(0.6, moves("f2-f1 f5-f4 f1-e1 f4-f5")),
    )
    assert found.cause is Cause.LEADS_TO_ROW  # d5-c5 would have stopped it.
    claim = survey.claim_of(played, Move.parse("f2-f3"), Move.parse("f2-f1"), found)
    audit(claim)
    with pytest.raises(Unfounded, match="cannot be closed after d5-c5"):
        audit(replace(claim, cause="unstoppable-row", holes=frozenset({"c5"}), seen_after=2))


def test_show_me_names_the_shape_and_then_the_damage():
    game, move, after, better = mistake_in(Cause.READY_ROW)
    shown = present_reason(game, move, explain(game, move, after, better))
    assert (shown["line"], shown["row"], shown["holes"]) == ("follows", ["e3", "e4"], ["e5", "f5"])
    assert shown["captions"] == {
        3: "Black has e3-e4-e5 ready to close when stepping starts.",
        4: "Black takes c1. Pieces left: Black 12, White 11. "
        "In the line after c5: Black 12, White 12.",
    }


def test_try_again_is_not_told_the_hole_to_fill():
    assert describe_cause(*mistake_in(Cause.UNFILLED_HOLE), spoil=False) == ""


def test_lines_are_played_on_only_while_the_search_ranks_them_as_before():
    before, move, after, better = mistake_in(Cause.READY_ROW)
    lines = [(move, *after.played_on), better.played_on]
    # White is to move, so the higher Black's chances, the worse.
    weighed = Assessment(Opinion(0.9, after.line), Opinion(0.5, better.line))

    def played_on(*chances):
        def look(game, nodes):
            index = game.moves[0] != move
            quiet = [each for each in game.legal_moves if each.victim is None]
            return Opinion(chances[index], lines[index][len(game.moves) :] or (quiet[0],))

        return play_on(before.push(move), weighed, look, [1])

    assert played_on(0.9, 0.5).opinion.played_on[:3] == after.played_on
    assert played_on(0.9, 0.9) == weighed


def test_the_command_counts_reasons_and_fails_on_a_false_one(monkeypatch):
    monkeypatch.setattr(thinking, "POSITION_NODES", 3000)
    monkeypatch.setattr(thinking, "REASON_NODES", 1000)
    monkeypatch.setattr(thinking, "TURNING_POINT_NODES", (2000,))
    rules = "classic,drop-rows=capture,no-return=on"
    for options in (["--games", "3"], ["--games", "2", "--rules", rules]):
        run = CliRunner().invoke(reasons, options)
        assert run.exit_code == 0, run.output
        assert re.search(r"claims confirmed: ([1-9]\d*) of \1 ", run.output)

    def elsewhere(*mistake):
        return (found := explain(*mistake)) and replace(found, row=found.row << 1 & EVERY_HOLE)

    monkeypatch.setattr(survey, "explain", elsewhere)
    run = CliRunner().invoke(reasons, ["--games", "1"])
    assert (run.exit_code, "do not confirm every claim" in run.output) == (1, True)
