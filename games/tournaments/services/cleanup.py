"""Players who are merged, forgotten or pruned, and what an operator can clear away."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, Q, QuerySet
from django.utils import timezone

from games.models import Game
from games.services.change import changing_all
from games.services.removal import VIEWED_AGAIN_AFTER
from games.storage.batches import paced
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Entrant, Pairing, Stage, Standing, Tournament
from games.tournaments.services import entries, rounds
from games.tournaments.services.change import changing, close

_BATCH = 50  # Pairings.


def on_players_leaving(
    player_ids: Collection[int], merged_into_id: int | None, is_forgetting: bool, **signal: object
) -> None:
    """One tournament to a transaction, so it may be called first outside the player's own.

    It goes on until none is left, since Play again may copy a player while we wait for a lock.
    """
    entered = Entrant.objects.filter(player__in=player_ids).values("tournament")
    theirs = Tournament.objects.filter(Q(host__in=player_ids) | Q(pk__in=entered)).order_by("pk")
    while left := list(theirs.values_list("pk", flat=True)):
        for tournament_id in paced(left):
            with suppress(NoSuchTournament), changing(tournament_id) as tournament:
                for entrant in tournament.entrants.filter(player__in=player_ids):
                    if merged_into_id:
                        _move_to_merged_player(tournament, entrant, merged_into_id)
                    else:
                        _vacate(tournament, entrant, is_forgetting)
                if is_forgetting:
                    _unname_spare_places(tournament, player_ids)
                if tournament.host_id in player_ids:
                    _replace_host(tournament, merged_into_id)
            if is_forgetting:
                attended = Entrant.objects.filter(tournament=tournament_id, player__isnull=False)
                _remove(Tournament.objects.filter(~Exists(attended), pk=tournament_id, host=None))


def _move_to_merged_player(tournament: Tournament, entrant: Entrant, merged_into_id: int) -> None:
    """Of two places in one tournament, the more active goes on, and the other keeps its results."""

    def activity(each: Entrant) -> tuple[bool, bool, int]:
        pairings = entries.pairings_of(each)
        return pairings.filter(stage=Stage.LIVE).exists(), each.is_staying, pairings.count()

    places = [*tournament.entrants.filter(player=merged_into_id), entrant]
    kept = max(places, key=activity)
    for place in places:
        if place != kept:
            _vacate(tournament, place, is_forgetting=False)
    kept.player_id = merged_into_id
    kept.save()


def _vacate(tournament: Tournament, entrant: Entrant, is_forgetting: bool) -> None:
    if not entries.pairings_of(entrant).exists():
        entrant.delete()
        return
    if entrant.standing != Standing.REMOVED:
        entrant.standing = Standing.WITHDRAWN
    entrant.player_id = entrant.code = None
    entrant.save()
    if is_forgetting:
        entries.rename(tournament, entrant, "")


def _unname_spare_places(tournament: Tournament, player_ids: Collection[int]) -> None:
    """A place that was given up when two players became one is known only by its games."""
    for side in ("black", "white"):
        theirs = tournament.pairings.filter(**{f"game__{side}__in": player_ids}).values(side)
        for entrant in tournament.entrants.filter(pk__in=theirs, player=None):
            entries.rename(tournament, entrant, "")


def _replace_host(tournament: Tournament, merged_into_id: int | None) -> None:
    """With nobody to run it, the round under way is the last."""
    tournament.host_id = merged_into_id
    if merged_into_id is None and tournament.round:
        tournament.last_round = tournament.round
    elif merged_into_id is None:
        close(tournament)


def note_view(tournament: Tournament) -> None:
    """A tournament that its host or a player still looks at has not been abandoned."""
    now = timezone.now()
    if tournament.is_open and now - tournament.updated_at > VIEWED_AGAIN_AFTER:
        Tournament.objects.filter(pk=tournament.pk).update(updated_at=now)


def prune_unstarted(age: timedelta) -> int:
    return _remove(Tournament.objects.filter(round=0, updated_at__lt=timezone.now() - age))


def prune_played(age: timedelta) -> int:
    return _remove(Tournament.objects.filter(round__gt=0, updated_at__lt=timezone.now() - age))


def remove_tournament(tournament_id: str) -> bool:
    return bool(_remove(Tournament.objects.filter(pk=tournament_id)))


def remove_nickname(nickname: str) -> int:
    named = Entrant.objects.filter(name=nickname)
    tournament_ids = list(named.values_list("tournament", flat=True))
    for tournament_id in paced(tournament_ids):
        with suppress(NoSuchTournament), changing(tournament_id) as tournament:
            for entrant in named.filter(tournament=tournament):
                entries.rename(tournament, entrant, "")
    return len(tournament_ids)


def _remove(tournaments: QuerySet[Tournament]) -> int:
    """In short transactions. Their games stay, as games between friends."""
    removed = 0
    for tournament_id in paced(list(tournaments.values_list("pk", flat=True))):
        if _finish_for_deletion(tournaments.filter(pk=tournament_id)):
            _delete(tournament_id)
            removed += 1
    return removed


@transaction.atomic
def _finish_for_deletion(found: QuerySet[Tournament]) -> bool:
    """Judges it again under its lock. Once it is finished and has no host, nobody can go on."""
    if (tournament := found.select_for_update().first()) is None:
        return False
    if not tournament.is_finished:
        rounds.finish(tournament)
    tournament.host_id = None
    tournament.save(force_update=True)
    return True


def _delete(tournament_id: str) -> None:
    """The last round goes first, so that what is left can be read meanwhile."""
    held = Tournament.objects.filter(pk=tournament_id).select_for_update()
    pairings = Pairing.objects.filter(tournament=tournament_id).reverse()
    for _ in paced(range(0, pairings.count(), _BATCH)):
        with transaction.atomic():
            held.first()
            games = dict(pairings.values_list("pk", "game")[:_BATCH])
            with changing_all(Game.objects.filter(pk__in=games.values())) as changes:
                for change in changes:
                    change.game.tournament = ""
            Pairing.objects.filter(pk__in=games).delete()
    with transaction.atomic():
        if tournament := held.first():
            tournament.delete()
