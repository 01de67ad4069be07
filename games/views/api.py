"""A game over plain HTTP: for scripts, and for browsers whose socket is down."""

import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from games.access import limits
from games.access.visitors import visitor_of
from games.commands import actions, queue, timekeeping
from games.commands.perform import perform
from games.models import Game, Kind
from games.operations import metrics
from games.presenters import partials
from games.presenters.state import present_record, present_state
from games.storage import presence, steady_time
from games.storage.snapshot import Snapshot
from games.views.manners import Form, Manner, Rank, answers_with_json
from games.views.shared import audience_of, find_game

_NOT_INDEXED = {"X-Robots-Tag": "noindex"}


@Manner(Form.PARTIAL, Rank.MOVE, check_size=actions.check_size)
@require_POST
def act(request: HttpRequest, game_id: str) -> HttpResponse:
    began, spender = time.perf_counter(), limits.spender_of(request)
    limits.ACTIONS.spend(spender)
    is_json = request.content_type == "application/json"
    fields = actions.decode(request.body) if is_json else request.POST
    action_id, action = actions.read_id(fields), actions.read_action(fields)
    limits.spend_on_action(spender, action.name)
    visitor = visitor_of(request)
    snapshot = perform(game_id, visitor.device_id, action)
    presence.record_request(snapshot.game, visitor.player_id, "hidden" in fields)
    game, audience = snapshot.game, audience_of(request, snapshot.game)
    html = partials.game(snapshot, audience)
    if game.has_quick_clock:
        html += partials.claim(game, presence.attendance_at(game), audience)
    if action.move:
        metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
    return HttpResponse(html + partials.ack(action_id, HTTPStatus.OK))


@Manner(Form.PARTIAL, Rank.POLL)
@require_safe
def board(request: HttpRequest, game_id: str) -> HttpResponse:
    """With `?revision=N` it leaves out what a page at that revision already has."""
    game = find_game(game_id)
    audience = audience_of(request, game)
    game = _attended(request, game)
    html = partials.attendance(game, presence.attendance_at(game), audience)
    if request.GET.get("revision") != str(game.revision):
        snapshot = Snapshot.load(game_id)
        html = partials.game(snapshot, audience_of(request, snapshot.game)) + html
    else:
        html += partials.clocks(game, audience)
        if game.kind == Kind.COMPUTER and queue.games_in_line([game.id]):
            html += partials.line(game)
    return HttpResponse(html, headers=_NOT_INDEXED)


@answers_with_json
@require_safe
def state(request: HttpRequest, game_id: str) -> HttpResponse:
    snapshot = Snapshot.load(game_id)
    _attended(request, snapshot.game)
    facts = present_state(snapshot, audience_of(request, snapshot.game), steady_time.now())
    return JsonResponse(facts, headers=_NOT_INDEXED)


@require_safe
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    text = present_record(Snapshot.load(game_id))
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=_NOT_INDEXED)


def _attended(request: HttpRequest, game: Game) -> Game:
    """A player who asks after a game is at it, which may set a paused clock going."""
    player_id = visitor_of(request).player_id
    presence.record_request(game, player_id, "hidden" in request.GET)
    if game.can_pause and game.sides_of(player_id) and "hidden" not in request.GET:
        return resumed.game if (resumed := timekeeping.attend(game)) else game
    return game
