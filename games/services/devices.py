"""Signing devices out. Each function checks the current state under the player's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.exceptions import Conflict, NotYours
from games.models import Device, Player
from games.players.visitors import Visitor
from games.services import players
from games.signals import players_leaving
from games.storage.batches import in_batches

OUT_OF_DATE = _("That page was out of date, so nothing was changed. Try from a fresh one.")


class SignedOut(NotYours):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This browser was already signed out, so that press changed and deleted nothing. "
                "If another device still has your games, do it there."
            )
        )


class MustStay(Conflict):
    """Signing out could lose the player their games, and they have not agreed to that."""


@dataclass(frozen=True)
class WaysBack:
    """The devices and private links by which a player keeps access after one device signs out."""

    devices: list[Device]
    links: list[int]
    closing: list[int]  # The links that signing out would revoke.

    @staticmethod
    def after(device: Device) -> "WaysBack":
        player = device.player
        cookie_life = timedelta(seconds=settings.SESSION_COOKIE_AGE)
        others = player.devices.filter(seen_at__gt=timezone.now() - cookie_life)
        links = set(player.links.values_list("pk", flat=True))
        return WaysBack(
            devices=list(others.exclude(pk=device.pk).order_by("-seen_at", "pk")),
            links=sorted(links - device.opened_links),
            closing=sorted(links & device.opened_links),
        )

    @property
    def exist(self) -> bool:
        return bool(self.devices or self.links)

    @property
    def summary(self) -> str:
        """A fingerprint that the form posts back, to show what the player was told."""
        groups = sorted(device.pk for device in self.devices), self.links, self.closing
        return "/".join(".".join(map(str, group)) for group in groups)


@contextmanager
def locked_device(visitor: Visitor) -> Iterator[Device]:
    """Lock the visitor's player in a transaction, and yield their device, still signed in."""
    with transaction.atomic():
        players.lock(visitor.player_id)
        device = Device.objects.filter(pk=visitor.device_id or 0).first()
        if device is None:
            raise SignedOut
        if device.player_id != visitor.player_id:
            raise Conflict(players.JUST_CHANGED)
        yield device


def start_forgetting(visitor: Visitor) -> None:
    """Do most of `players.forget` in short transactions, so that others' moves are not blocked.

    The device stays signed in, so if this is interrupted the player can submit the form again.
    """
    with locked_device(visitor) as device:
        player_id = device.player_id
    players_leaving.send(Player, player_ids=[player_id], merged_into_id=None, is_forgetting=True)
    for games in in_batches(players.games_of([player_id])):
        with locked_device(visitor):
            players.forget_in(games, player_id)


def revoke_links(asker: Device) -> tuple[int, int]:
    """Revoke all links and sign out the other linked devices. Return how many of each."""
    links, _by_model = asker.player.links.all().delete()
    return links, players.sign_out(asker.player.devices.filter(linked=True).exclude(pk=asker.pk))


def sign_out_another(asker: Device, device_id: int) -> int:
    """Sign out another of the player's devices, and return how many links that revoked."""
    device = asker.player.devices.exclude(pk=asker.pk).filter(pk=device_id).first()
    if device is None:
        raise Conflict(_("That device was already signed out."))
    return _sign_out_device(device)


def leave(device: Device, agreed: str | None) -> int:
    """Sign out the player's own device, and return how many links that revoked.

    `agreed` is the `WaysBack.summary` that the player confirmed, if a page showed one. Only the
    player knows whether a link was kept, or another browser still exists.
    """
    ways = WaysBack.after(device)
    if agreed != ways.summary:
        if not ways.exist:
            raise MustStay(_("You are still signed in: this is your last way into your games."))
        if agreed is not None:
            raise MustStay(_("You are still signed in. First check how you will get back."))
    return _sign_out_device(device)


def _sign_out_device(device: Device) -> int:
    """Sign a device out and revoke the links it opened, which may be in its browser history."""
    links, _by_model = device.player.links.filter(pk__in=device.opened_links).delete()
    players.sign_out(Device.objects.filter(pk=device.pk))
    return links
