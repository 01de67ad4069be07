"""Subscribing and unsubscribing a device, and updating subscriptions when its player changes."""

from dataclasses import asdict, dataclass

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import IntegrityError
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.exceptions import Conflict, Invalid
from games.models import Device, Game, Kind, Player
from games.notifications import outbox
from games.notifications.endpoints import service_of
from games.notifications.models import LostSubscription, Subscription
from games.services.players import JUST_CHANGED

_AUTH_BYTES, _POINT_BYTES = 16, 65


@dataclass(frozen=True)
class SubscriptionInfo:
    """The endpoint and keys of a browser's `PushSubscription`."""

    endpoint: str
    p256dh: str
    auth: str

    @staticmethod
    def read(endpoint: str, p256dh: str, auth: str) -> "SubscriptionInfo":
        if service_of(endpoint) is None:
            raise Invalid(_("This browser’s push service is not one that this site sends to."))
        try:
            point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            point = secret = b""
        if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
            raise Invalid(_("The subscription needs its two keys, p256dh and auth, in base64url."))
        return SubscriptionInfo(
            endpoint, urlsafe_base64_encode(point), urlsafe_base64_encode(secret)
        )


def subscribe(device: Device, info: SubscriptionInfo, language: str, site: str) -> None:
    """Save the subscription, and remove any other device's claim to the same endpoint.

    The caller must hold the player's lock.
    """
    Subscription.objects.filter(endpoint=info.endpoint).exclude(device=device).delete()
    fields = {**asdict(info), "language": language, "site": site}
    try:
        Subscription.objects.update_or_create(fields, device=device)
    except IntegrityError:
        raise Conflict(JUST_CHANGED) from None
    LostSubscription.objects.filter(device=device).delete()
    _mark_games_of(device.player_id)


def unsubscribe(device: Device) -> None:
    Subscription.objects.filter(device=device).delete()
    LostSubscription.objects.filter(device=device).delete()


def on_merge(staying: Player, **signal: object) -> None:
    if Subscription.objects.filter(device__player=staying).exists():
        _mark_games_of(staying.pk)


def on_language(device_id: int, language: str, **signal: object) -> None:
    Subscription.objects.filter(device_id=device_id).update(language=language)


def on_delete(instance: Subscription, **signal: object) -> None:
    outbox.jobs_for(instance.pk).delete()


def _mark_games_of(player_id: int) -> None:
    """Set `Game.notifies` on the player's live games. Moves in unmarked games save a query."""
    friendly = Game.objects.of(player_id).live().filter(kind=Kind.FRIEND, tournament="")
    unmarked = friendly.filter(notifies=False)
    locked = unmarked.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)
    Game.objects.filter(pk__in=list(locked)).update(notifies=True)
