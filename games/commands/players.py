"""Carrying a player to another device, leaving one, and being forgotten."""

import secrets

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from engine.rules import Reason
from games.access.visitors import Visitor, digest
from games.commands import board
from games.commands.change import changing
from games.models import NO_RESULT, Device, DeviceLink, Game, Kind, Player
from games.refusals import Conflict, Invalid
from games.signals import players_merging
from games.storage import broadcast

LINKS_KEPT = 10
JUST_CHANGED = _("This browser’s player has just changed. Try again.")


@transaction.atomic
def make_link(player: Player) -> str:
    """Returns the token, which is never stored and so can be shown only now."""
    token = secrets.token_hex(20)
    DeviceLink.objects.create(player=player, token_hash=digest(token))
    newest = list(player.links.order_by("-pk").values_list("pk", flat=True)[:LINKS_KEPT])
    player.links.exclude(pk__in=newest).delete()
    return token


@transaction.atomic
def follow_link(token: str, visitor: Visitor) -> Device:
    """The visitor's device, now the link's player's, with whatever it had played before."""
    links = DeviceLink.objects.filter(token_hash=digest(token))
    owner_id = links.values_list("player_id", flat=True).first()
    players = hold(owner_id, visitor.player_id)
    # Read under the locks, since another merge may have just finished.
    link, device = links.first(), Device.objects.filter(pk=visitor.device_id or 0).first()
    if link is None:
        raise Invalid(_("This link is not whole, or it has been revoked. Make a new one."))
    if device is None:
        return Device.objects.create(player_id=link.player_id, linked=True, link=link)
    if device.player_id != link.player_id:
        if device.player_id not in players:
            raise Conflict(JUST_CHANGED)
        _merge(players[device.player_id], into=players[link.player_id])
        Device.objects.filter(pk=device.pk).update(link=link)
    return device


def hold(*player_ids: int | None) -> dict[int, Player]:
    """Locks those players that still exist. To avoid deadlock, do it before locking a game."""
    players = Player.objects.filter(pk__in=[pk for pk in player_ids if pk]).order_by("pk")
    return {player.pk: player for player in players.select_for_update(no_key=True)}


def has_another_way_in(device: Device) -> bool:
    """Whether the player could get back to their games after this device has left."""
    player = device.player
    other_links = player.links.exclude(pk=device.link_id or 0)
    return player.devices.exclude(pk=device.pk).exists() or other_links.exists()


@transaction.atomic
def revoke_links(player_id: int, asking_device_id: int) -> None:
    """The device that asks stays signed in: it may be the only one that the player has left."""
    DeviceLink.objects.filter(player_id=player_id).delete()
    _sign_out(Device.objects.filter(player_id=player_id, linked=True).exclude(pk=asking_device_id))


@transaction.atomic
def leave(device_id: int) -> None:
    """The link that the device came by stops working: it may linger in the browser's history."""
    device = Device.objects.filter(pk=device_id)
    DeviceLink.objects.filter(pk__in=device.values("link")).delete()
    _sign_out(device)


@transaction.atomic
def forget(player_id: int) -> None:
    hold(player_id)
    games = Game.objects.of(player_id)
    someone_else = (Q(black__isnull=False) & ~Q(black_id=player_id)) | (
        Q(white__isnull=False) & ~Q(white_id=player_id)
    )
    for game_id in list(games.filter(someone_else).order_by("pk").values_list("pk", flat=True)):
        _vacate_seat(game_id, player_id)
    games.delete()
    _sign_out(Device.objects.filter(player_id=player_id))
    Player.objects.filter(pk=player_id).delete()


def _vacate_seat(game_id: str, player_id: int) -> None:
    with changing(game_id) as change:
        game = change.game
        for side in game.sides_of(player_id):
            if not game.result:
                result = str(side.other) if game.both_have_moved else NO_RESULT
                board.finish(change, result, Reason.ABANDONED)
            game.seat(side, None, "")
        game.offers = {}


def _sign_out(devices: QuerySet[Device]) -> None:
    broadcast.devices_changed(devices.values_list("pk", flat=True))
    devices.delete()


def _merge(leaving: Player, *, into: Player) -> None:
    between_them = Game.objects.of(leaving.pk).of(into.pk).filter(kind=Kind.FRIEND)
    if between_them.live().exists():
        raise Conflict(
            _("This browser is playing against the link’s owner. Finish that game first.")
        )
    between_them.update(offers={})
    Game.objects.filter(black=leaving).update(black=into, revision=F("revision") + 1)
    Game.objects.filter(white=leaving).update(white=into, revision=F("revision") + 1)
    into.unlocked = max(into.unlocked, leaving.unlocked)
    into.nickname = into.nickname or leaving.nickname
    into.save()
    broadcast.devices_changed(leaving.devices.values_list("pk", flat=True))
    leaving.devices.update(player=into, linked=True, first_request=None)
    players_merging.send(Player, leaving=leaving, staying=into)
    leaving.delete()
