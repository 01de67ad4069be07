"""The Devices page: private links, signing devices out, and deleting a player's data."""

from collections.abc import Callable
from functools import partial, wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.exceptions import Conflict, Invalid, NotYours, TooFast
from games.models import Device
from games.players import rate_limits
from games.players.visitors import Visitor, visitor_of
from games.services import devices, players
from games.views import flash_messages
from games.views.flash_messages import FlashMessage
from games.views.redirects import View
from games.views.shared import link_to_share


def device_action(
    action: Callable[[HttpRequest, Device], FlashMessage],
    first: Callable[[Visitor], None] | None = None,
) -> View:
    """Turn a function into a POST view of the Devices page, run under the player's lock.

    The form's `player` field must match the visitor, or the page was out of date. `first` runs
    before the transaction, for work that must not hold the lock.
    """

    @require_POST
    @never_cache
    @wraps(action)
    def view(request: HttpRequest) -> HttpResponse:
        visitor, shown = visitor_of(request), request.POST.get("player")
        status = HTTPStatus.OK
        try:
            if first and shown in (None, str(visitor.player_id)):
                first(visitor)
            with devices.locked_device(visitor) as device:
                if shown not in (None, str(device.player_id)):
                    raise Conflict(devices.OUT_OF_DATE)
                flash = action(request, device)
        except devices.SignedOut as refusal:
            flash = FlashMessage(None, str(refusal), refused=True)
        except (Conflict, Invalid, NotYours, TooFast) as refusal:
            must_stay, status = isinstance(refusal, devices.MustStay), refusal.status
            flash = FlashMessage(visitor.player_id, str(refusal), refused=True, must_stay=must_stay)
        else:
            if flash.player_id is None:
                request.session.flush()
                rotate_token(request)
        # A script reads its link or refusal from the response. A browser is redirected, since Back
        # and reload cannot return to the response to a POST.
        if shown is None and (flash.token or status != HTTPStatus.OK):
            return _render_page(request, flash, status)
        response = redirect("devices")
        flash_messages.store(response, flash)
        return response

    return view


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    response = _render_page(request, flash_messages.read(request))
    flash_messages.discard(request, response)
    return response


@device_action
def make_link(request: HttpRequest, device: Device) -> FlashMessage:
    rate_limits.consume(request, rate_limits.DEVICE_LINKS)
    return FlashMessage(device.player_id, token=players.make_link(device.player))


@device_action
def revoke(request: HttpRequest, device: Device) -> FlashMessage:
    links, others = devices.revoke_links(device)
    text = _(
        "Links revoked: %(links)s. Other devices signed out: %(devices)s. "
        "This browser stays signed in."
    )
    text %= {"links": links, "devices": others}
    if devices.WaysBack.after(device).devices:
        stays = _("So does every device in the list. If one is lost, sign it out.")
        text = f"{text} {stays}"
    return FlashMessage(device.player_id, text)


@device_action
def sign_out(request: HttpRequest, device: Device) -> FlashMessage:
    try:
        chosen = int(request.POST.get("device", ""))
    except ValueError:
        raise Invalid(_("Choose a device from the list.")) from None
    if chosen == device.pk:
        return _leave(request, device)
    links = devices.sign_out_another(device, chosen)
    return FlashMessage(device.player_id, _with_links(_("That device is signed out."), links))


@device_action
def leave(request: HttpRequest, device: Device) -> FlashMessage:
    return _leave(request, device)


@partial(device_action, first=devices.start_forgetting)
def forget(request: HttpRequest, device: Device) -> FlashMessage:
    players.forget(device.player_id)
    return FlashMessage(None, _("Your data has been removed."))


def _leave(request: HttpRequest, device: Device) -> FlashMessage:
    agreed = request.POST.get("agreed", "" if "player" in request.POST else None)
    links = devices.leave(device, agreed)
    return FlashMessage(
        None, _with_links(_("You have left this device. Nothing was deleted."), links)
    )


def _with_links(text: str, ended: int) -> str:
    also = _("Any private link used on it no longer works.")
    return f"{text} {also}" if ended else text


def _render_page(
    request: HttpRequest, flash: FlashMessage | None, status: HTTPStatus = HTTPStatus.OK
) -> HttpResponse:
    context: dict[str, object] = {"flash": flash}
    known = Device.objects.select_related("player")
    if device := known.filter(pk=visitor_of(request).device_id or 0).first():
        ways = devices.WaysBack.after(device)
        links = len(ways.links) + len(ways.closing)
        context |= {
            "here": device,
            "ways": ways,
            "links": links,
            "links_are_full": links >= players.LINKS_KEPT,
            "linked": sum(other.linked for other in ways.devices),
        }
        if flash and flash.token:
            # A fragment is never sent to a server, so the token stays out of logs and previews.
            context["link"] = link_to_share(request, f"{reverse('continue')}#{flash.token}")
    return render(request, "devices.html", context, status=status)
