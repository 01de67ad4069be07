"""Views that turn notifications on and off."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.exceptions import Conflict, NotYours
from games.models import Device
from games.notifications import keys, outbox, subscriptions
from games.notifications.models import LostSubscription, Subscription
from games.notifications.subscriptions import SubscriptionInfo
from games.players import rate_limits, visitors
from games.players.visitors import visitor_of
from games.services import devices
from games.views.devices import device_action
from games.views.flash_messages import FlashMessage
from games.views.options import answers_with_json


@answers_with_json
@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest) -> HttpResponse:
    if not settings.DARA_PUSH:
        raise NotYours(_("This site has notifications turned off."))
    device_id = _subscribe(request) if request.method == "POST" else visitor_of(request).device_id
    known = Subscription.objects.filter(device_id=device_id or 0)
    endpoint = known.values_list("endpoint", flat=True).first()
    is_lost = not endpoint and LostSubscription.objects.filter(device_id=device_id or 0).exists()
    # The service worker cannot read the CSRF cookie.
    return JsonResponse(
        {
            "key": keys.public_key(),
            "endpoint": endpoint,
            "lost": is_lost,
            "csrf": get_token(request),
        }
    )


@answers_with_json
@require_POST
def ending_seen(request: HttpRequest, game_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    if player_id := visitor_of(request).player_id:
        outbox.cancel_ending(game_id, player_id)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@device_action
def turn_off(request: HttpRequest, device: Device) -> FlashMessage:
    chosen = request.POST.get("device", str(device.pk))
    own = {str(each.pk): each for each in device.player.devices.all()}
    if chosen not in own:
        raise Conflict(_("That device was already signed out."))
    subscriptions.unsubscribe(own[chosen])
    return FlashMessage(device.player_id, _("Notifications are off for that device."))


def _subscribe(request: HttpRequest) -> int:
    rate_limits.consume(request, rate_limits.SUBSCRIPTIONS)
    info = SubscriptionInfo.read(
        *(request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    )
    host, _port = split_domain_port(request.get_host())
    with devices.locked_device(visitors.get_or_create_visitor(request)) as device:
        subscriptions.subscribe(device, info, get_language(), host[:255])
    return device.pk
