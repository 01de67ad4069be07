"""Carrying a player to another device, leaving one, and being forgotten."""

import secrets

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from engine.rules import Reason
from games import broadcast
from games.commands import board
from games.commands.change import changing
from games.models import NO_RESULT, Device, DeviceLink, Game, Kind, Player
from games.refusals import Conflict, Invalid
from games.signals import players_merging
from games.visitors import Visitor, digest

LINKS_KEPT = 10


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
    link = DeviceLink.objects.select_for_update().filter(token_hash=digest(token)).first()
    if link is None:
        raise Invalid(_("This link is not whole, or it has been revoked. Make a new one."))
    device = Device.objects.filter(pk=visitor.device_id or 0).first()
    if device is None:
        return Device.objects.create(player_id=link.player_id, linked=True)
    if device.player_id != link.player_id:
        _merge(device.player_id, into=link.player_id)
    return device


@transaction.atomic
def revoke_links(player_id: int, asking_device_id: int) -> None:
    """The device that asks stays signed in: it may be the only one that the player has left."""
    DeviceLink.objects.filter(player_id=player_id).delete()
    _sign_out(Device.objects.filter(player_id=player_id, linked=True).exclude(pk=asking_device_id))


@transaction.atomic
def leave(device_id: int) -> None:
    _sign_out(Device.objects.filter(pk=device_id))


@transaction.atomic
def forget(player_id: int) -> None:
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


def _merge(player_id: int, *, into: int) -> None:
    # The locks keep either player from taking a seat until this is done.
    locked = Player.objects.select_for_update().filter(pk__in=(player_id, into)).order_by("pk")
    players = {player.pk: player for player in locked}
    if len(players) < 2:
        raise Conflict(_("This link has just been used. Open it again."))
    if Game.objects.of(player_id).of(into).live().filter(kind=Kind.FRIEND).exists():
        raise Conflict(
            _("This browser is playing against the link’s owner. Finish that game first.")
        )
    leaving, staying = players[player_id], players[into]
    Game.objects.filter(black=leaving).update(black=staying, revision=F("revision") + 1)
    Game.objects.filter(white=leaving).update(white=staying, revision=F("revision") + 1)
    staying.unlocked = max(staying.unlocked, leaving.unlocked)
    staying.nickname = staying.nickname or leaving.nickname
    staying.save()
    broadcast.devices_changed(leaving.devices.values_list("pk", flat=True))
    leaving.devices.update(player=staying, linked=True, first_request=None)
    players_merging.send(Player, leaving=leaving, staying=staying)
    leaving.delete()
