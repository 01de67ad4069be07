"""A review as far as it has got: a note on each move, and the summary."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine import rules as dara
from engine.review import (
    Assessment,
    Grade,
    Mistake,
    Opinion,
    find_mistakes,
    is_good_enough,
    turning_point,
)
from engine.review.explaining import TRUSTED_PLIES
from engine.rules import Move, Side
from games import wording
from games.models import Game
from games.presenters import markup
from games.presenters.audience import Audience
from games.presenters.board import present_board
from games.presenters.markup import render
from games.presenters.seats import name_for
from games.presenters.status import Status
from games.study.presenters.chances import describe_chances, percent
from games.study.presenters.explanations import MARKS, VERDICTS, describe_cause
from games.study.presenters.frames import Frame, label_of, present_frames


def present_progress(
    game: Game,
    played: dara.Game,
    assessments: Sequence[Assessment],
    audience: Audience,
    since: int = 0,
) -> dict[str, Any]:
    """Has notes only on the positions from `since` on."""
    mistakes = find_mistakes(played, assessments)
    by_ply = {mistake.ply: mistake for mistake in mistakes}
    done = len(assessments) == len(played.positions)
    turning = turning_point(mistakes, assessments) if done else None
    summary = {
        "done": done,
        "turning": turning and _describe_turning_point(played, turning),
        "sides": [
            {
                "side": str(side),
                "name": name_for(game, side, audience),
                "counts": [sum((m.side, m.grade) == (side, g) for m in mistakes) for g in Grade],
            }
            for side in Side
        ],
    }
    return {
        "done": done,
        "since": since,
        "notes": [
            {
                "chances": assessment.opinion.chances,
                "standing": describe_chances(assessment.opinion),
                "mistake": _present_mistake(played, by_ply[ply]) if ply in by_ply else None,
            }
            for ply, assessment in list(enumerate(assessments))[since:]
        ],
        "turningPoint": turning and turning.ply,
        "summary": render_to_string("study/summary.html", summary),
    }


def present_attempt(
    played: dara.Game, mistake: Mistake, move: Move, opinion: Opinion
) -> dict[str, Any]:
    best = mistake.better.line[0]
    words = {"move": move, "best": best, **_chances(mistake, opinion)}
    if move == best:
        title = _("{move} is the best move!")
        detail = _("It keeps your chances at {before}%.")
    elif is_good_enough(mistake, opinion):
        title = _("{move} is a good move!")
        detail = _("It keeps your chances at {after}%. The computer chose {best}.")
    else:
        if move == played.moves[mistake.ply - 1]:
            title = _("{move} is the move from the game")
        else:
            title = _("There is better than {move}")
        before = played.rewound(mistake.ply - 1)
        cause = describe_cause(before, move, opinion, mistake.better, spoil=False)
        detail = cause or _("It leaves your chances at {after}%, and {before}% is possible.")
        return {"good": False, "title": title.format(**words), "detail": detail.format(**words)}
    return {"good": True, "title": title.format(**words), "detail": detail.format(**words)}


def _present_mistake(played: dara.Game, mistake: Mistake) -> dict[str, Any]:
    before, move = played.rewound(mistake.ply - 1), played.moves[mistake.ply - 1]
    cause = describe_cause(before, move, mistake.after, mistake.better)
    advice = _("Better was {move}.").format(move=mistake.better.line[0])
    fall = _("Chances for {side} fall from {before}% to {after}%.").format(
        side=wording.SIDES[mistake.side], **_chances(mistake, mistake.after)
    )
    return {
        "side": str(mistake.side),
        "grade": mistake.grade.value,
        "mark": MARKS[mistake.grade],
        "title": str(VERDICTS[mistake.grade]).format(move=label_of(played, mistake.ply)),
        "detail": f"{cause or advice} {fall}",
        "unseen": advice if cause else "",  # The drawing on the board, for a screen reader.
        "better": _follow(before, mistake.better.line),
        "follows": _follow(before, (move, *mistake.after.line)),
        "retry": _retry_parts(before, move),
    }


def _chances(mistake: Mistake, after: Opinion) -> dict[str, int]:
    return {
        "before": percent(mistake.before, proven=mistake.better.proven and mistake.before == 1),
        "after": percent(after.chances_for(mistake.side), proven=after.proven),
    }


def _follow(game: dara.Game, line: Sequence[Move]) -> list[Frame]:
    first = len(game.moves) + 1
    for move in line[:TRUSTED_PLIES]:
        game = game.push(move)
    return present_frames(game, first)


def _retry_parts(before: dara.Game, move: Move) -> str:
    last_move = before.moves[-1] if before.moves else None
    board = present_board(
        before.position, before.rules, last_move=last_move, version=len(before.moves)
    )
    status = Status(
        _("Find a better move for {side}").format(side=wording.SIDES[before.position.turn]),
        _("The move in the game was {move}.").format(move=move),
        "turn",
    )
    return markup.board(board) + render("status", status=status)


def _describe_turning_point(played: dara.Game, mistake: Mistake) -> str:
    if played.positions[mistake.ply - 1].dropping:
        sentence = _("The game turned during the drops, when {side} played {move}.")
    else:
        sentence = _("The game turned when {side} played {move}.")
    return sentence.format(side=wording.SIDES[mistake.side], move=label_of(played, mistake.ply))
