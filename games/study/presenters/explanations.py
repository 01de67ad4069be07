"""Explains a mistake in the player's language."""

from functools import reduce
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from engine.review import Cause, Explanation, Grade, Opinion, explain
from engine.rules import Game, Move, Side
from engine.rules.geometry import NAMES, holes_in
from games import wording
from games.presenters.board import hole_names

MARKS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
VERDICTS = {
    Grade.INACCURACY: _("{move} is an inaccuracy"),
    Grade.MISTAKE: _("{move} is a mistake"),
    Grade.BLUNDER: _("{move} is a blunder"),
}
# These hold whatever is played next. `side` is the side that made the mistake.
_CERTAIN = {
    Cause.ENDS_IN_DRAW: _("This ends the game in a draw."),
    Cause.WRONG_VICTIM: _("The right row, but {victim} is the wrong piece to take."),
    Cause.ALLOWS_ROW: _("This lets {other} close {row} next turn."),
    Cause.ALLOWS_WIN: _("After this, {other} can force a win."),
    Cause.MISSES_WIN: _("{side} could have forced a win here."),
    Cause.MISSES_ROW: _("{side} could have closed {row} at once."),
}
# These happen within a line, which the sentence then names. `gainer` is the side that benefits.
_IN_A_LINE = {
    Cause.LEAVES_HOLE: _("{loser} has left {first}, and {gainer} closes {row} there."),
    Cause.UNFILLED_HOLE: _("{loser} has not filled {first}, and {gainer} closes {row} there."),
    Cause.SWING: _("{gainer} swings between {first} and {last}, closing a row each time."),
    Cause.TWO_THREATS: _(
        "{gainer} threatens rows at {first} and {last}, and {loser} cannot stop both."
    ),
    Cause.READY_ROW: _("{gainer} has {row} ready to close when stepping starts."),
    Cause.UNGUARDED_ROW: _("{gainer} opens and closes {row}, as {loser} cannot guard {first}."),
    Cause.NO_SAFE_STEP: _("{loser} runs out of safe steps: each one lets {gainer} close a row."),
    Cause.UNSTOPPABLE_ROW: _("{gainer} threatens {row}, and {loser} cannot stop it."),
    Cause.NO_ROOM: _("{loser} runs out of room, with two steps at most to choose from."),
    Cause.BLOCKED: _("{loser} is hemmed in, with no step left."),
    Cause.NO_DROP: _("{loser} runs out of legal drops, and loses what is still in hand."),
    Cause.LEADS_TO_ROW: _("{gainer} gets to close {row}."),
    Cause.FORGOES_ROW: _("{gainer} gets to close {row}."),
}
CAUSES = _CERTAIN | _IN_A_LINE


def describe_at_once(game: Game, move: Move, after: Opinion, better: Opinion) -> str:
    """Explain a mistake without showing a line or revealing the better move. May return ""."""
    found = explain(game, move, after, better)
    if found is None:
        return ""
    said = _wrong_victim(game, move, better.line[0], found)
    if found.seen_after <= 1 and not _gives_the_answer(found):
        said.append(_sentence(found.cause, game, move, found))
    return " ".join(said)


def describe_reason(game: Game, move: Move, better: Move, found: Explanation) -> str:
    fact = _sentence(found.cause, game, move, found)
    if found.cause in _IN_A_LINE:
        fact = _with_line_context(fact, found)
    trade = [str(_("Then pieces are traded."))] if found.is_traded else []
    return " ".join([*_wrong_victim(game, move, better, found), fact, *trade])


def present_reason(game: Game, move: Move, found: Explanation) -> dict[str, Any]:
    """Return the data for Show me: holes to mark, and captions for the cause and each capture."""
    stages, last = list(accumulate(found.line, Game.push, initial=game)), len(found.line)
    said = {
        count: _describe_result(stage)
        for count, stage in enumerate(stages[1:], 1)
        if count == last or stage.moves[-1].victim is not None
    }
    other = reduce(Game.push, found.contrast, game)
    if found.contrast and not (other.outcome or stages[-1].outcome):
        sentence = _("In the line after {move}: Black {black}, White {white}.")
        said[last].append(sentence.format(move=found.contrast[0], **_counts(other)))
    fact = _sentence(found.cause, game, move, found)
    if found.seen_after < last:
        said[found.seen_after] = [*_describe_capture(stages[found.seen_after]), fact]
    elif found.line[-1].victim is None:  # After a capture, the caption already says what happened.
        said[last].insert(0, fact)
    return {
        "cause": found.cause.value,
        "line": "better" if found.is_missed else "follows",
        "length": last,
        "marked": last - found.aftermath,
        "row": [NAMES[hole] for hole in holes_in(found.row & ~found.holes)],
        "holes": [NAMES[hole] for hole in holes_in(found.holes)],
        "captions": {count: " ".join(sentences) for count, sentences in said.items()},
    }


def _gives_the_answer(found: Explanation) -> bool:
    return found.is_missed or found.cause is Cause.UNFILLED_HOLE


def _wrong_victim(game: Game, move: Move, better: Move, found: Explanation) -> list[str]:
    is_untold = move[:2] == better[:2] and found.cause is not Cause.WRONG_VICTIM
    return [_sentence(Cause.WRONG_VICTIM, game, move, found)] if is_untold else []


def _with_line_context(fact: str, found: Explanation) -> str:
    """Prefix `fact` with the line in which it holds, and how many moves into that line."""
    count = found.seen_after - 1
    if not count:
        return _("In the better line: {fact}").format(fact=fact) if found.is_missed else fact
    if found.is_missed:
        sentence = ngettext(
            "In one better line, {count} move on: {fact}",
            "In one better line, {count} moves on: {fact}",
            count,
        )
    else:
        sentence = ngettext(
            "In one likely line, {count} move on: {fact}",
            "In one likely line, {count} moves on: {fact}",
            count,
        )
    return sentence.format(count=count, fact=fact)


def _sentence(cause: Cause, game: Game, move: Move, found: Explanation) -> str:
    side = game.position.turn
    gainer = side if found.is_missed else side.other
    holes = [NAMES[hole] for hole in holes_in(found.holes)] or [""]
    return str(CAUSES[cause]).format(
        side=wording.SIDES[side],
        other=wording.SIDES[side.other],
        gainer=wording.SIDES[gainer],
        loser=wording.SIDES[gainer.other],
        row=hole_names(found.row, "-"),
        first=holes[0],
        last=holes[-1],
        victim="" if move.victim is None else NAMES[move.victim],
    )


def _describe_capture(game: Game) -> list[str]:
    if (victim := game.moves[-1].victim) is None:
        return []
    taker = wording.SIDES[game.position.turn.other]
    return [_("{side} takes {victim}.").format(side=taker, victim=NAMES[victim])]


def _describe_result(game: Game) -> list[str]:
    if game.outcome:
        ending = str(wording.ENDINGS[game.outcome.reason])
        return [*_describe_capture(game), ending.format(side=wording.SIDES[game.position.turn])]
    return [
        *_describe_capture(game),
        _("Pieces left: Black {black}, White {white}.").format(**_counts(game)),
    ]


def _counts(game: Game) -> dict[str, int]:
    return {str(side): game.position.count(side) for side in Side}
