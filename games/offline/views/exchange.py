"""A device's games, on their way to the site and back."""

import json
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from games.access import limits, visitors
from games.access.visitors import visitor_of
from games.commands.create import check_unlocked
from games.models import Game, Kind
from games.offline import receiving, sent
from games.offline.copies import copy_of
from games.refusals import Invalid, NoSuchGame, NotYours
from games.views.manners import answers_with_json
from games.views.shared import player_of

MAX_BATCH = 10
MAX_HELD = 40


@answers_with_json
@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def games(request: HttpRequest) -> HttpResponse:
    limits.spend(request, limits.ACTIONS)
    answer = _take(request) if request.method == "POST" else _refresh(request)
    player = player_of(request)
    return JsonResponse({"unlocked": player.unlocked if player else 0, **answer})


def _refresh(request: HttpRequest) -> dict[str, Any]:
    """For each of `held`, written ID.REVISION: a copy if it has changed, and null if it is gone."""
    held = dict(each.partition(".")[::2] for each in request.GET.get("held", "").split())
    _check_count(len(held), MAX_HELD)
    own = Game.objects.of(visitor_of(request).player_id or 0)
    found = own.filter(kind__in=(Kind.COMPUTER, Kind.LOCAL)).in_bulk(held)
    changed = {pk: copy_of(game) for pk, game in found.items() if held[pk] != str(game.revision)}
    return {"copies": changed | dict.fromkeys(held.keys() - found.keys())}


def _take(request: HttpRequest) -> dict[str, Any]:
    batch = _read_batch(request)
    for _game in batch:
        limits.spend(request, limits.SENT_GAMES)
    return {"games": [_take_one(request, fields) for fields in batch]}


def _read_batch(request: HttpRequest) -> list[dict[str, Any]]:
    try:
        batch = json.loads(request.body)["games"]
    except (ValueError, RecursionError, LookupError, TypeError):
        batch = None
    if not isinstance(batch, list) or not all(isinstance(fields, dict) for fields in batch):
        raise Invalid(_("Send a JSON object with a list of games."))
    _check_count(len(batch), MAX_BATCH)
    return batch


def _take_one(request: HttpRequest, fields: dict[str, Any]) -> dict[str, Any]:
    """A refusal that trying again could mend is the whole request's."""
    try:
        game = sent.read(fields)
        if not (visitor_of(request).player_id or visitors.repeating_player(request)):
            check_unlocked(game.level, None)  # Before a player is stored.
        game_id = receiving.receive(visitors.enrol(request).pk, game)
    except (Invalid, NoSuchGame, NotYours) as refusal:
        return {"status": refusal.status, "error": str(refusal)}
    visitors.identify(request)
    return {"status": HTTPStatus.OK, "copy": copy_of(Game.objects.get(pk=game_id))}


def _check_count(count: int, limit: int) -> None:
    if count > limit:
        raise Invalid(
            _("That is too many games at once: the limit is {count}.").format(count=limit)
        )
