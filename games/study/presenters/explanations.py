"""A mistake in plain words."""

from functools import reduce
from typing import Any

from django.utils.translation import gettext_lazy as _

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
# These hold whatever is played next. `side` made the mistake.
_CERTAIN = {
    Cause.ENDS_IN_DRAW: _("This ends the game in a draw."),
    Cause.WRONG_VICTIM: _("The right row, but {victim} is the wrong piece to take."),
    Cause.ALLOWS_ROW: _("This lets {other} close {row} next turn."),
    Cause.ALLOWS_WIN: _("After this, {other} can force a win."),
    Cause.MISSES_WIN: _("{side} could have forced a win here."),
    Cause.MISSES_ROW: _("{side} could have closed {row} at once."),
}
# These come about in a line, which the sentence then names. `gainer` comes out of it better.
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


def describe_cause(
    game: Game, move: Move, after: Opinion, better: Opinion, *, spoil: bool = True
) -> str:
    """Empty when nothing plain shows why `move` is worse."""
    found = explain(game, move, after, better)
    if found is None or (_gives_the_answer(found) and not spoil):
        return ""
    return describe_reason(game, move, better.line[0], found)


def describe_reason(game: Game, move: Move, better: Move, found: Explanation) -> str:
    fact = _say(found.cause, game, move, found)
    if found.cause in _IN_A_LINE:
        if found.is_missed:
            fact = _("In the better line: {fact}").format(fact=fact)
        elif found.seen_after > 1:
            fact = _("In the line that follows: {fact}").format(fact=fact)
    if move[:2] == better[:2] and found.cause is not Cause.WRONG_VICTIM:
        return f"{_say(Cause.WRONG_VICTIM, game, move, found)} {fact}"
    return fact


def present_reason(game: Game, move: Move, found: Explanation) -> dict[str, Any]:
    """For Show me: the holes to mark, and what to say after some of the line's moves."""
    captions = {found.seen_after: _say(found.cause, game, move, found)}
    last = len(found.line)
    # A capture is told by the damage itself.
    is_told = found.seen_after < last or found.line[-1].victim is not None
    captions[last] = " ".join([*([] if is_told else [captions[last]]), *_damage(game, found)])
    return {
        "cause": found.cause.value,
        "line": "better" if found.is_missed else "follows",
        "length": last,
        "row": [NAMES[hole] for hole in holes_in(found.row & ~found.holes)],
        "holes": [NAMES[hole] for hole in holes_in(found.holes)],
        "captions": captions,
    }


def _gives_the_answer(found: Explanation) -> bool:
    return found.is_missed or found.cause is Cause.UNFILLED_HOLE


def _say(cause: Cause, game: Game, move: Move, found: Explanation) -> str:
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


def _damage(game: Game, found: Explanation) -> list[str]:
    end, other = (reduce(Game.push, line, game) for line in (found.line, found.contrast))
    said = []
    if (victim := found.line[-1].victim) is not None:
        taker = wording.SIDES[end.position.turn.other]
        said.append(_("{side} takes {victim}.").format(side=taker, victim=NAMES[victim]))
    if end.outcome:
        ending = str(wording.ENDINGS[end.outcome.reason])
        return [*said, ending.format(side=wording.SIDES[end.position.turn])]
    said.append(_("Pieces left: Black {black}, White {white}.").format(**_counts(end)))
    if found.contrast and not other.outcome:
        sentence = _("In the line after {move}: Black {black}, White {white}.")
        said.append(sentence.format(move=found.contrast[0], **_counts(other)))
    return said


def _counts(game: Game) -> dict[str, int]:
    return {str(side): game.position.count(side) for side in Side}
