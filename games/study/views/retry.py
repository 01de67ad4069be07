"""Try again. The page keeps the round so far in its form; the server keeps nothing."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from engine import rules as dara
from engine.review import Mistake, find_mistakes
from games.access import limits
from games.models import Game
from games.presenters.status import Status
from games.refusals import Invalid
from games.study import addresses, questions, reviews
from games.study.presenters.retry import present_attempt, present_task
from games.study.views.shared import PENDING, game_as_shown, pending, replayed, whole_number
from games.views.manners import answers_with_json, answers_with_partial
from games.views.shared import audience_of


@dataclass(frozen=True)
class Round:
    plies: list[int]  # The mistakes still to try, with the one on the board first.
    number: int = 1
    found: int = 0
    helped: bool = False

    @property
    def total(self) -> int:
        return self.number + len(self.plies) - 1

    @staticmethod
    def read(fields: dict[str, Any]) -> "Round":
        words = fields.get("plies", "").split(maxsplit=addresses.MAX_MOVES)
        return Round(
            [whole_number({"ply": word}, "ply") or 0 for word in words] or [0],
            whole_number(fields, "number") or 1,
            whole_number(fields, "found") or 0,
            "helped" in fields,
        )


class Reviewed:
    def __init__(self, game: Game) -> None:
        review = reviews.find(game)
        self.game, self.played = game, replayed(game)
        self.is_whole = bool(review and review.covers(game))
        self.mistakes = find_mistakes(self.played, review.assessments) if review else []

    def mistake_at(self, ply: int | None) -> Mistake:
        if mistake := next((each for each in self.mistakes if each.ply == ply), None):
            return mistake
        raise Invalid(_("The review marks no mistake there."))


@answers_with_partial
@require_POST
def step(request: HttpRequest, game_id: str) -> HttpResponse:
    reviewed, fields = Reviewed(game_as_shown(request, game_id)), request.POST.dict()
    so_far = Round.read(fields)
    match fields.get("action"):
        case "start":
            return _start(request, reviewed)
        case "next":
            onward = Round(so_far.plies[1:], so_far.number + 1, so_far.found)
            return _pose(request, reviewed, onward)
        case "answer":
            move = str(reviewed.mistake_at(so_far.plies[0]).better.line[0])
            title = _("The best move is {move}").format(move=move)
            status = Status(title, _("Play it on the board, or go on."), "turn")
            return _show(request, "answer", replace(so_far, helped=True), status=status, move=move)
        case "move":
            return _answer_move(request, reviewed, so_far)
    raise Invalid(_("There is no such action."))


@answers_with_json
@require_POST
def attempt_json(request: HttpRequest, game_id: str) -> HttpResponse:
    reviewed = Reviewed(game_as_shown(request, game_id))
    mistake = reviewed.mistake_at(whole_number(request.POST.dict(), "ply"))
    tried = _tried(request, reviewed, mistake)
    return JsonResponse(_judge(request, reviewed, mistake, tried) or PENDING)


def _start(request: HttpRequest, reviewed: Reviewed) -> HttpResponse:
    """With the visitor's mistakes from the move on show onwards, then the earlier ones."""
    side = audience_of(request, reviewed.game).side
    if plies := [mistake.ply for mistake in reviewed.mistakes if side in (None, mistake.side)]:
        shown = whole_number(request.POST.dict(), "ply") or 0
        return _pose(request, reviewed, Round(sorted(plies, key=lambda ply: ply < shown)))
    if reviewed.mistakes:
        why = _("The only mistakes found are your opponent’s.")
    elif reviewed.is_whole:
        why = _("The review found no mistake to show.")
    else:
        why = _("The review has found no mistake so far.")
    return render(request, "study/partials/no_task.html", {"why": why})


def _pose(request: HttpRequest, reviewed: Reviewed, so_far: Round) -> HttpResponse:
    if not so_far.plies:
        return _show(request, "finished", so_far)
    task = present_task(reviewed.played, reviewed.mistake_at(so_far.plies[0]))
    return _show(request, "posed", so_far, task=task)


def _answer_move(request: HttpRequest, reviewed: Reviewed, so_far: Round) -> HttpResponse:
    mistake = reviewed.mistake_at(so_far.plies[0])
    tried = _tried(request, reviewed, mistake)
    if (verdict := _judge(request, reviewed, mistake, tried)) is None:
        return pending()
    status = Status(verdict["title"], verdict["detail"], "won" if verdict["good"] else "warning")
    if not verdict["good"]:
        return _show(request, "wrong", so_far, status=status)
    so_far = replace(so_far, found=so_far.found + (not so_far.helped))
    return _show(request, "good", so_far, status=status, move=str(tried.moves[-1]))


def _tried(request: HttpRequest, reviewed: Reviewed, mistake: Mistake) -> dara.Game:
    return addresses.push(reviewed.played.rewound(mistake.ply - 1), request.POST.get("move", ""))


def _judge(
    request: HttpRequest, reviewed: Reviewed, mistake: Mistake, tried: dara.Game
) -> dict[str, Any] | None:
    played, move = reviewed.played, tried.moves[-1]
    known = {played.moves[mistake.ply - 1]: mistake.after, mistake.better.line[0]: mistake.better}
    if (opinion := known.get(move)) is None:
        answer = questions.ask(tried, 1, partial(limits.spend, request, limits.ANALYSES))
        if not answer:
            return None
        [opinion] = answer
    return present_attempt(played, mistake, move, opinion)


def _show(request: HttpRequest, event: str, so_far: Round, **more: object) -> HttpResponse:
    return render(request, "study/partials/retry.html", {"event": event, "round": so_far, **more})
