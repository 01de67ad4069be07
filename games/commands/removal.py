"""What an operator can clear away. Open pages learn of it as they do of any change."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.commands.change import changing
from games.models import Game, Player
from games.refusals import NoSuchGame

_BATCH = 100


def prune_sessions() -> int:
    return Session.objects.filter(expire_date__lt=timezone.now()).delete()[0]


def prune_invitations(age: timedelta) -> int:
    return _delete(Game.objects.filter(waiting=True, updated_at__lt=timezone.now() - age))


def prune_games(age: timedelta) -> int:
    return _delete(Game.objects.filter(waiting=False, updated_at__lt=timezone.now() - age))


def remove_game(game_id: str) -> bool:
    return bool(_delete(Game.objects.filter(pk=game_id)))


def remove_nickname(nickname: str) -> tuple[int, int]:
    """Whoever used it becomes a guest. Returns the numbers of players and games changed."""
    players = Player.objects.filter(nickname=nickname).update(nickname="")
    named = Game.objects.filter(Q(black_name=nickname) | Q(white_name=nickname))
    game_ids = list(named.values_list("pk", flat=True))
    for game_id in game_ids:
        with suppress(NoSuchGame), changing(game_id) as change:
            for seat in ("black_name", "white_name"):
                if getattr(change.game, seat) == nickname:
                    setattr(change.game, seat, "")
    return players, len(game_ids)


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
