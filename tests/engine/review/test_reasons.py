"""Each reason on the board, and the audit that checks it with the rules alone."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from engine.cli import reasons
from engine.lab.reasons import survey
from engine.lab.reasons.audit import FalseClaim, audit
from engine.review import Assessment, Cause, Opinion, explain, searches
from engine.review.playouts import extend_lines
from engine.rules import Game, Move
from engine.rules.geometry import EVERY_HOLE
from games.study.presenters.explanations import describe_at_once, describe_reason, present_reason
from tests.games.study.samples import LAST_DROPS, RACE

# The position, the line played, the better line, and what the review says.
CASES = {
    Cause.READY_ROW: (
        "bb...b/wwbwb./b.wbbw/ww.bw./w..wbb w 1 2 0",
        "f4 c2 c1 f5-e5xc1",
        "c5 b1 e5 f1-f2",
        "In one likely line, 2 moves on: Black has e3-e4-e5 ready to close when stepping starts.",
    ),
    Cause.TWO_THREATS: (
        "bbw.../w.w.b./bwwbbb/w..bwb/.w.w.. w 0 0 2",
        "b3-b4xf2 d3-d4 c3-d3 f3-f4xd3",
        "a2-b2xe4 b5-b4 c5-b5 d2-c2",
        "In one likely line, 1 move on: "
        "Black threatens rows at d3 and f4, and White cannot stop both.",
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
        "In one likely line, 1 move on: Black opens and closes a3-b3-c3, as White cannot guard a3.",
    ),
    Cause.SWING: (
        ".wwbw./b.w.b./b.wb.b/w..www/bbbw.b w 0 0 1",
        "b5-a5 e4-d4xa2 c4-b4 a1-a2xb4 d2-c2 a2-a1xc3",
        "e2-e3 e4-d4xa2 e3-e2xa3 a1-a2 e2-e3 a2-a1xe3",
        "In one likely line, 3 moves on: Black swings between a1 and a2, closing a row each time.",
    ),
    Cause.UNSTOPPABLE_ROW: (
        "bb...b/wwbwbw/b.wbbw/ww.bwb/w..wbb w 0 1 0",
        "c5 f5-e5xc3 b4-b3 c4-c3xb3",
        "c1 f5-e5xc1 c3-b3xc4 e5-d5",
        "In one likely line, 1 move on: Black threatens c3-d3-e3, and White cannot stop it.",
    ),
    Cause.NO_SAFE_STEP: (
        ".bw.bw/..w.../.w.bwb/b.bbww/.bwwbb w 2 3 0",
        "f4 e4 b2 c3 d4 b5-b4 c5-b5 a2-a3 b5-c5 a3-a4 c5-b5 a4-a5 b5-c5 a5-b5 c5-d5 b5-c5 b3-a3 "
        "b4-b3xb2",
        "b2 b4 d4 e4 a3 c2-c3 f5-f4 e5-d5 c1-c2 b5-a5 c5-b5 a5-a4 b5-a5 d5-c5 f4-f5 f3-f4 f5-e5 "
        "c5-d5",
        "In one likely line, 15 moves on: "
        "White runs out of safe steps: each one lets Black close a row.",
    ),
    Cause.NO_ROOM: (
        "classic,safe-rows=off,no-return=on: .bwbw./wwbwbw/bbwbwb/.wbwbb/...wwb b 0 0 0",
        "a3-a2 a4-a5 a2-a1 d1-c1 a1-b1 d2-d1xb5 c2-d2xc1 b4-b5xd5",
        "c2-c1 e5-f5 d5-e5 c3-c2xc1 d3-c3xc2 c5-d5 b5-c5xd2 d4-d3",
        "In one likely line, 3 moves on: Black runs out of room, with two steps at most to choose "
        "from.",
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
        "In one better line, 2 moves on: "
        "Black runs out of legal drops, and loses what is still in hand.",
    ),
    Cause.ALLOWS_ROW: (
        RACE,
        "a1-a2 c4-c5xa2",
        "c2-c1xc4",
        "This lets White close a5-b5-c5 next turn.",
    ),
}


# The first capture is traded back, and only the next one is a lasting gain.
TRADE = (
    "classic,safe-rows=off,no-return=on: .bwbw./wwbwbw/.bw.wb/..bwbb/...... b 3 3 0",
    "f1 b2 d3 e1 a3 d1 a3-a2 a4-a5 a2-a1 d1-c1 a1-b1 d2-d1xb5 c2-d2xc1 b4-b5xd5",
    "d3 b2 c1 a3 a2 f1 b5-a5 b4-b5 e2-e1 a4-b4 c1-b1 e5-f5 f2-e2 b4-a4",
)


def moves(text):
    return tuple(map(Move.parse, text.split()))


def mistake_in(cause):
    return mistake_of(*CASES[cause][:3])


def mistake_of(start, played, better):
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
    return claim_of(mistake_in(cause))


def claim_of(mistake):
    return survey.claim_of(*mistake, explain(*mistake))


def worded(game, move, after, better):
    return describe_reason(game, move, better.line[0], explain(game, move, after, better))


@pytest.mark.parametrize("cause", CASES)
def test_a_reason_is_found_worded_and_confirmed(cause):
    claim = claim_for(cause)
    assert claim.cause == cause
    assert worded(*mistake_in(cause)) == CASES[cause][-1]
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
        with pytest.raises(FalseClaim):
            audit(forgery)


def test_a_threat_that_can_be_met_is_not_called_unstoppable():
    played = Game.from_text("niger", "ww.b.w/..w.../....../.....b/bb.... b 0 0 0")
    mistake = (
        played,
        Move.parse("f2-f3"),
        Opinion(0.2, moves("f5-f4 f3-e3 c4-c5xe3")),
        Opinion(0.6, moves("f2-f1 f5-f4 f1-e1 f4-f5")),
    )
    found = explain(*mistake)
    assert found.cause is Cause.LEADS_TO_ROW  # d5-c5 would have stopped it.
    claim = survey.claim_of(*mistake, found)
    audit(claim)
    with pytest.raises(FalseClaim, match="cannot be closed after d5-c5"):
        audit(replace(claim, cause="unstoppable-row", holes=frozenset({"c5"}), seen_after=2))


def test_show_me_names_the_motif_and_then_the_loss():
    game, move, after, better = mistake_in(Cause.READY_ROW)
    shown = present_reason(game, move, explain(game, move, after, better))
    assert (shown["line"], shown["row"], shown["holes"]) == ("follows", ["e3", "e4"], ["e5", "f5"])
    assert shown["captions"] == {
        3: "Black has e3-e4-e5 ready to close when stepping starts.",
        4: "Black takes c1. Pieces left: Black 12, White 11. "
        "In the line after c5: Black 12, White 12.",
    }


def test_the_first_capture_is_named_and_the_trade_is_played_on_to_the_net_loss():
    game, move, after, better = mistake = mistake_of(*TRADE)
    assert worded(*mistake) == (
        "In one likely line, 9 moves on: White threatens c1-d1-e1, and Black cannot stop it. "
        "Then pieces are traded."
    )
    shown = present_reason(game, move, explain(game, move, after, better))
    assert (shown["marked"], shown["length"]) == (12, 14)
    assert shown["captions"] == {
        10: "White threatens c1-d1-e1, and Black cannot stop it.",
        12: "White takes b5. Pieces left: Black 11, White 12.",
        13: "Black takes c1. Pieces left: Black 11, White 11.",
        14: "White takes d5. Pieces left: Black 10, White 11. "
        "In the line after d3: Black 12, White 12.",
    }
    audit(claim_of(mistake))


def test_a_capture_that_is_only_traded_back_is_no_reason():
    start, played, better = TRADE
    level_again = played.replace("b4-b5xd5", "a5-b5")
    assert explain(*mistake_of(start, level_again, better)) is None


def test_a_row_that_is_ready_at_the_first_step_is_named_unless_the_better_line_has_it_too():
    played = "f4 c2 c1 f5-e5xb2 e2-f2xe1 c4-c5xd4 c3-c4xa3 e3-e2xd1"
    better = "c5 b1 e5 e4-f4 d1-c1 e3-e4 e2-e3 d2-e2"
    no_better = "d5 b3 b1 d2-c2 d5-c5 c2-d2 f3-f2 d2-c2"
    claim = claim_of(mistake_of(LAST_DROPS, played, better))
    assert (claim.cause, claim.is_traded) == ("ready-row", True)
    audit(claim)
    assert explain(*mistake_of(LAST_DROPS, played, no_better)).cause is not Cause.READY_ROW
    anyway = tuple(no_better.split())
    forgery = replace(claim, better=anyway[0], contrast=anyway, whole_contrast=anyway)
    with pytest.raises(FalseClaim, match="the other line has that row too"):
        audit(forgery)


def test_the_audit_refuses_a_gain_that_does_not_last_and_a_wrong_word_on_trades():
    claim = claim_of(mistake_of(*TRADE))
    cut = {"line": claim.line[:12], "contrast": claim.contrast[:12], "aftermath": 0}
    with pytest.raises(FalseClaim, match="gone after 13 moves"):
        audit(replace(claim, **cut, is_traded=False))
    for forgery in (replace(claim, is_traded=False), replace(claim, **cut)):
        with pytest.raises(FalseClaim, match="trade"):
            audit(forgery)


def test_the_audit_does_not_call_steps_unsafe_when_a_row_was_threatened_anyway():
    claim = claim_for(Cause.UNSTOPPABLE_ROW)
    movable = frozenset(str(move)[:2] for move in claim.seen.legal_moves)
    with pytest.raises(FalseClaim, match="threatened already"):
        audit(replace(claim, cause="no-safe-step", holes=movable))


@pytest.mark.parametrize(
    ("cause", "line", "contrast"),
    [
        (
            Cause.READY_ROW,
            "f4 c2 c1 a3-b3 c1-b1 b3-a3 b1-c1 f5-e5xa1",
            "c5 c1 e5 f5-f4 b2-b1 d2-c2 d1-d2 a3-b3",
        ),
        (
            Cause.NO_ROOM,
            "a3-a2 a4-a5 a2-a1 d1-c1 a1-b1 b4-a4 b3-a3 f4-f5 a3-a2 c3-b3 c2-c3 c1-c2xb1",
            "c2-c1 b2-b1 b3-b2 d2-c2 e2-d2 a4-a5 b2-a2 e3-e2 f3-e3 f4-f3 e4-f4 c3-b3",
        ),
    ],
)
def test_the_audit_refuses_a_capture_that_comes_long_after_its_cause(cause, line, contrast):
    line, contrast = tuple(line.split()), tuple(contrast.split())
    lines = {"line": line, "whole_line": line, "contrast": contrast, "whole_contrast": contrast}
    with pytest.raises(FalseClaim, match="too late"):
        audit(replace(claim_for(cause), **lines))


@pytest.mark.parametrize("cause", CASES)
def test_where_no_line_is_shown_only_the_next_move_is_spoken_of_and_no_answer_given(cause):
    is_in_sight = cause in (Cause.ALLOWS_ROW, Cause.LEAVES_HOLE)
    assert describe_at_once(*mistake_in(cause)) == (CASES[cause][-1] if is_in_sight else "")


def test_lines_are_played_on_only_while_the_search_ranks_them_as_before():
    before, move, after, better = mistake_in(Cause.READY_ROW)
    lines = [(move, *after.played_on), better.played_on]
    # White is to move, so the higher Black's chances, the worse.
    assessed = Assessment(Opinion(0.9, after.line), Opinion(0.5, better.line))

    def played_on(*chances):
        def look(game, nodes):
            index = game.moves[0] != move
            quiet = [each for each in game.legal_moves if each.victim is None]
            return Opinion(chances[index], lines[index][len(game.moves) :] or (quiet[0],))

        return extend_lines(before.push(move), assessed, look, [1])

    assert played_on(0.9, 0.5).opinion.played_on[:3] == after.played_on
    assert played_on(0.9, 0.9) == assessed


def test_the_command_counts_reasons_and_fails_on_a_false_one(monkeypatch):
    monkeypatch.setattr(searches, "POSITION_NODES", 3000)
    monkeypatch.setattr(searches, "REASON_NODES", 1000)
    monkeypatch.setattr(searches, "TURNING_POINT_NODES", (2000,))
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
