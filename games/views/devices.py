"""Keeping a seat across browsers, leaving a shared one, and being forgotten."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import limits, visitors
from games.access.visitors import visitor_of
from games.commands import players
from games.refusals import Conflict, Invalid
from games.views.shared import SharedLink, link_to_share, player_of


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _render_page(request)


@require_POST
@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    if (player := player_of(request)) is None:
        return redirect("devices")
    limits.spend(request, limits.DEVICE_LINKS)
    # A fragment is never sent to a server, so the token stays out of logs and link previews.
    path = f"{reverse('continue')}#{players.make_link(player)}"
    return _render_page(request, link_to_share(request, path))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def follow_link(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    token = request.POST.get("token", "").strip()
    context: dict[str, object] = {"has_games": visitor.player_id is not None, "token": token}
    status = HTTPStatus.OK
    if request.method == "POST":
        try:
            visitors.sign_in(request, players.follow_link(token, visitor))
            return redirect("games")
        except (Conflict, Invalid) as refusal:
            context["refusal"], status = refusal, refusal.status
    return render(request, "continue.html", context, status=status)


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if visitor.player_id and visitor.device_id:
        players.revoke_links(visitor.player_id, visitor.device_id)
    return _done("revoked")


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    if device_id := visitor_of(request).device_id:
        players.leave(device_id)
    _become_a_stranger(request)
    return _done("left")


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    if player_id := visitor_of(request).player_id:
        players.forget(player_id)
    _become_a_stranger(request)
    return _done("forgotten")


def _become_a_stranger(request: HttpRequest) -> None:
    request.session.flush()
    rotate_token(request)


def _done(what: str) -> HttpResponse:
    return redirect(f"{reverse('devices')}?done={what}")


def _render_page(request: HttpRequest, link: SharedLink | None = None) -> HttpResponse:
    context: dict[str, object] = {"link": link, "done": request.GET.get("done")}
    if player := player_of(request):
        device = player.devices.filter(pk=visitor_of(request).device_id or 0).first()
        context |= {
            "player": player,
            "links": player.links.count(),
            "linked": player.devices.filter(linked=True)
            .exclude(pk=device.pk if device else 0)
            .count(),
            "can_return": device and players.has_another_way_in(device),
        }
    return render(request, "devices.html", context)
