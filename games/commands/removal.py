"""What an operator or a player can clear away. Open pages learn of it as of any change."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.access import visitors
from games.commands import players
from games.commands.change import changing
from games.models import Device, Game, Player
from games.refusals import Conflict, NoSuchGame, NotYours

_BATCH = 100
# A new device's session is saved after it, and a retry can find the device without one.
_MAY_BE_ARRIVING = timedelta(hours=1)


def prune_sessions() -> int:
    return Session.objects.filter(expire_date__lt=timezone.now()).delete()[0]


def prune_invitations(age: timedelta) -> int:
    return _delete(Game.objects.filter(waiting=True, updated_at__lt=timezone.now() - age))


def prune_games(age: timedelta) -> int:
    return _delete(Game.objects.filter(waiting=False, updated_at__lt=timezone.now() - age))


def prune_players() -> int:
    """Those with no session on any device and no private link. Prune the sessions first."""
    since = timezone.now() - _MAY_BE_ARRIVING
    signed_in = visitors.devices_with_a_session()
    player_ids = _unreachable(Player.objects.all(), signed_in, since)
    deleted = 0
    for start in range(0, len(player_ids), _BATCH):
        with transaction.atomic():
            held = players.hold(*player_ids[start : start + _BATCH])
            # Links and devices change only under their player's lock, so this verdict stands.
            if gone := _unreachable(Player.objects.filter(pk__in=held), signed_in, since):
                players.retire(gone)
        deleted += len(gone)
    return deleted


def remove_game(game_id: str) -> bool:
    return bool(_delete(Game.objects.filter(pk=game_id)))


def check_removable(game: Game, player_id: int | None) -> None:
    if player_id is None or player_id not in (game.black_id, game.white_id):
        raise NotYours(_("That is not one of your games."))
    if not game.can_be_removed:
        raise Conflict(_("This game is still going on. It can be removed once it is over."))


@transaction.atomic
def remove_for(player_id: int | None, game_id: str) -> None:
    """Judged under the lock, since a friend may be joining just now."""
    games = Game.objects.filter(pk=game_id)
    if (game := games.select_for_update().first()) is None:
        return
    check_removable(game, player_id)
    if game.is_shared:  # Past `changing`, which would move it up the friend's list.
        games.update(**{f"{side!s}_hides": True for side in game.sides_of(player_id)})
    else:
        games.delete()


def remove_nickname(nickname: str) -> tuple[int, int]:
    """Whoever used it becomes a guest. Returns the numbers of players and games changed."""
    renamed = Player.objects.filter(nickname=nickname).update(nickname="")
    named = Game.objects.filter(Q(black_name=nickname) | Q(white_name=nickname))
    game_ids = list(named.values_list("pk", flat=True))
    for game_id in game_ids:
        with suppress(NoSuchGame), changing(game_id) as change:
            for seat in ("black_name", "white_name"):
                if getattr(change.game, seat) == nickname:
                    setattr(change.game, seat, "")
    return renamed, len(game_ids)


def _unreachable(among: QuerySet[Player], signed_in: set[int], since: datetime) -> list[int]:
    linkless = among.filter(links__isnull=True)
    devices = Device.objects.filter(player__in=linkless).values_list("pk", "player_id", "seen_at")
    reachable = {
        player_id
        for device_id, player_id, seen_at in devices.iterator()
        if device_id in signed_in or seen_at >= since
    }
    return sorted(set(linkless.values_list("pk", flat=True)) - reachable)


def _delete(games: QuerySet[Game]) -> int:
    """In short transactions, and judged again under the lock: someone may be joining just now."""
    game_ids = list(games.values_list("pk", flat=True))
    deleted = 0
    for start in range(0, len(game_ids), _BATCH):
        with transaction.atomic():
            batch = games.filter(pk__in=game_ids[start : start + _BATCH]).select_for_update()
            locked = list(batch.values_list("pk", flat=True))
            Game.objects.filter(pk__in=locked).delete()
        deleted += len(locked)
    return deleted
