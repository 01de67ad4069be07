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
from games.storage.batches import delete_games, paced
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Entrant, Pairing, Standing, Tournament
from games.tournaments.services import entries, rounds
from games.tournaments.services.change import changing, close

_BATCH = 50  # This many pairings are deleted in one transaction.


def on_players_leaving(
    player_ids: Collection[int], merged_into_id: int | None, is_forgetting: bool, **signal: object
) -> None:
    """Take the players out of their tournaments, with a transaction for each tournament.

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
                unused = Tournament.objects.filter(~Exists(attended), host=None, club=None)
                remove(unused.filter(pk=tournament_id))


def _move_to_merged_player(tournament: Tournament, entrant: Entrant, merged_into_id: int) -> None:
    """Of two places in one tournament, the more active goes on, and the other keeps its results."""

    def activity(each: Entrant) -> tuple[bool, bool, int]:
        is_playing = entries.live_pairings_of(each).exists()
        return is_playing, each.is_staying, entries.pairings_of(each).count()

    places = [*tournament.entrants.filter(player=merged_into_id), entrant]
    kept = max(places, key=activity)
    for place in places:
        if place != kept:
            _vacate(tournament, place, is_forgetting=False)
    kept.player_id = merged_into_id
    kept.save()


def _vacate(tournament: Tournament, entrant: Entrant, is_forgetting: bool) -> None:
    entrant.player_id = entrant.code = None
    if entrant.member_id:  # The name and the results are the club's, not the phone's.
        entrant.save()
        return
    if not entries.was_paired(entrant):
        entrant.delete()
        return
    if not (entrant.is_excluded or tournament.is_finished):  # The final ranks must not change.
        entrant.standing = Standing.WITHDRAWN
    entrant.added_by_host, entrant.barred_name = False, ""
    entrant.save()
    if is_forgetting:
        entries.rename(tournament, entrant, "")


def _unname_spare_places(tournament: Tournament, player_ids: Collection[int]) -> None:
    """Take the name off a place that these players gave up, which only its games lead to."""
    for side in ("black", "white"):
        theirs = tournament.pairings.filter(
            on_real_board=False, **{f"game__{side}__in": player_ids}
        )
        for entrant in tournament.entrants.filter(
            pk__in=theirs.values(side), player=None, member=None
        ):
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
    return remove(Tournament.objects.filter(round=0, updated_at__lt=timezone.now() - age))


def prune_played(age: timedelta) -> int:
    """A club's meetings stay as long as the club, since its tables need them."""
    played = Tournament.objects.filter(round__gt=0, club=None)
    return remove(played.filter(updated_at__lt=timezone.now() - age))


def remove_tournament(tournament_id: str) -> bool:
    return bool(remove(Tournament.objects.filter(pk=tournament_id)))


def remove_nickname(nickname: str) -> int:
    named = Entrant.objects.filter(name=nickname)
    tournament_ids = list(named.values_list("tournament", flat=True))
    for tournament_id in paced(tournament_ids):
        with suppress(NoSuchTournament), changing(tournament_id) as tournament:
            for entrant in named.filter(tournament=tournament):
                entries.rename(tournament, entrant, "")
    return len(tournament_ids)


def remove(tournaments: QuerySet[Tournament], *, with_games: bool = False) -> int:
    """Delete tournaments in short transactions. Games that stay become games between friends."""
    removed = 0
    for tournament_id in paced(list(tournaments.values_list("pk", flat=True))):
        if _finish_for_deletion(tournaments.filter(pk=tournament_id)):
            _delete(tournament_id, with_games)
            removed += 1
    return removed


@transaction.atomic
def _finish_for_deletion(found: QuerySet[Tournament]) -> bool:
    """Check the filter again under the lock, then finish it so that nobody can go on."""
    if (tournament := found.select_for_update().first()) is None:
        return False
    if not tournament.is_finished:
        rounds.finish(tournament)
    tournament.host_id = None
    tournament.save(force_update=True)
    return True


def _delete(tournament_id: str, with_games: bool) -> None:
    """Delete the last round first, so that what is left can be read meanwhile."""
    held = Tournament.objects.filter(pk=tournament_id).select_for_update()
    pairings = Pairing.objects.filter(tournament=tournament_id).reverse()
    for _ in paced(range(0, pairings.count(), _BATCH)):
        with transaction.atomic():
            held.first()
            games = dict(pairings.values_list("pk", "game")[:_BATCH])
            theirs = Game.objects.filter(pk__in=[pk or "" for pk in games.values()])
            with changing_all(theirs) as changes:
                for change in changes:
                    change.game.tournament = change.game.corrected_result = ""
            # Nobody holds a seat in a real board's game, so nobody would miss it.
            delete_games(theirs if with_games else theirs.filter(black=None, white=None, ply=0))
            Pairing.objects.filter(pk__in=games).delete()
    with transaction.atomic():
        if tournament := held.first():
            tournament.delete()
