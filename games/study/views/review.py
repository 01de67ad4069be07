"""A finished game's review. Only a POST from its page sets the engine to work."""

from dataclasses import asdict
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from engine import rules as dara
from engine.review import find_mistakes
from games.access import limits
from games.access.visitors import visitor_of
from games.models import Game
from games.presenters import partials
from games.presenters.house_rules import present_rules
from games.presenters.seats import versus
from games.presenters.status import present_status
from games.refusals import Invalid, Stale
from games.storage.snapshot import Snapshot
from games.study import addresses, questions, reviews
from games.study.presenters.frames import present_frames
from games.study.presenters.messages import review_messages
from games.study.presenters.records import comments_by_ply, import_notes
from games.study.presenters.review import present_attempt, present_progress
from games.study.refusals import EngineFailed
from games.study.views.shared import level_to_play, studied_game, whole_number
from games.views.manners import answers_with_json
from games.views.shared import audience_of


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = studied_game(game_id)
    snapshot = Snapshot.load(game_id)
    played = _replayed(game)
    audience = audience_of(request, game)
    review = reviews.find(game)
    context = {
        "game": game,
        "title": versus(game),
        "parts": partials.game_parts(snapshot, audience),
        "bottom": str(audience.sides[0]) if audience.sides else "black",
        "first_mover": str(played.start.turn),
        "rules": present_rules(played.rules),
        "rules_text": game.rules,
        "level": level_to_play(request, game.level),
        "messages": review_messages(played.rules),
        "notes": _import_notes(request, game),
        "study": {
            "version": game.version,
            "you": "" if audience.side is None else str(audience.side),
            "frames": present_frames(played),
            "ending": asdict(present_status(game, played.position, audience)),
            "comments": comments_by_ply(game.source.comments) if game.is_imported else {},
            "progress": present_progress(
                game, played, review.assessments if review else [], audience
            ),
        },
    }
    response = render(request, "study/review.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@answers_with_json
@require_POST
def progress(request: HttpRequest, game_id: str) -> HttpResponse:
    """Starts the review if need be, and tells of the positions from `since` on."""
    game = _game_as_shown(request, game_id)
    review = reviews.find(game)
    if review and review.failed and "retry" not in request.POST:
        raise EngineFailed
    review = reviews.ensure(game, partial(limits.spend, request, limits.REVIEWS))
    since = whole_number(request.POST.dict(), "since") or 0
    if since == len(review.positions) and not review.covers(game):
        return JsonResponse({"pending": True})
    audience = audience_of(request, game)
    return JsonResponse(
        present_progress(game, _replayed(game), review.assessments, audience, since)
    )


@answers_with_json
@require_POST
def attempt(request: HttpRequest, game_id: str) -> HttpResponse:
    """Judges `move`, played in place of the mistake at `ply`."""
    game = _game_as_shown(request, game_id)
    review, played = reviews.find(game), _replayed(game)
    ply = whole_number(request.POST.dict(), "ply")
    mistakes = find_mistakes(played, review.assessments) if review else []
    mistake = next((each for each in mistakes if each.ply == ply), None)
    if mistake is None:
        raise Invalid(_("The review marks no mistake there."))
    tried = addresses.push(played.rewound(mistake.ply - 1), request.POST.get("move", ""))
    known = {played.moves[mistake.ply - 1]: mistake.after, mistake.better.line[0]: mistake.better}
    if (opinion := known.get(tried.moves[-1])) is None:
        answer = questions.ask(tried, 1, partial(limits.spend, request, limits.ANALYSES))
        if not answer:
            return JsonResponse({"pending": True})
        [opinion] = answer
    return JsonResponse(present_attempt(played, mistake, tried.moves[-1], opinion))


def _game_as_shown(request: HttpRequest, game_id: str) -> Game:
    game = studied_game(game_id)
    if whole_number(request.POST.dict(), "version") != game.version:
        raise Stale
    return game


def _replayed(game: Game) -> dara.Game:
    played = game.replayed()
    if str(played.position) != game.position or len(played.moves) != game.ply:
        raise Stale  # An undo came between the two reads.
    return played


def _import_notes(request: HttpRequest, game: Game) -> list[str]:
    """Only for whoever imported it: a skipped line may be from a private message."""
    is_importer = game.is_imported and game.black_id == visitor_of(request).player_id
    return import_notes(game.source.skipped, game.source.changed_names) if is_importer else []
