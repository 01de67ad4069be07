"""Joining, resting and leaving, and what the host may do about a player."""

import unicodedata
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.rules import Side
from games.exceptions import Conflict, NotYours
from games.models import NICKNAME_LENGTH, Game, Player
from games.services import players
from games.services.change import changing_all
from games.tournaments.exceptions import Finished, NoSuchCode
from games.tournaments.models import MAX_PLAYERS, Entrant, Pairing, Stage, Standing, Tournament
from games.tournaments.services import results
from games.tournaments.services.change import changing, free_code

CODE_LIFE = timedelta(minutes=15)


def check_joinable(tournament: Tournament) -> None:
    if tournament.is_finished:
        raise Finished
    if tournament.entrants.exclude(standing=Standing.REMOVED).count() >= MAX_PLAYERS:
        raise Conflict(_("This tournament is full: it takes 200 players."))


@transaction.atomic
def join(tournament_id: str, player_id: int, nickname: str) -> None:
    """A second press changes nothing, and for whoever has left it is a way back."""
    _hold(player_id)
    with changing(tournament_id) as tournament:
        if entrant := tournament.entrants.filter(player=player_id).first():
            return set_standing(tournament, entrant, Standing.IN)
        check_joinable(tournament)
        tournament.entrants.create(player_id=player_id, name=_unused(tournament, nickname))
        if nickname:
            Player.objects.filter(pk=player_id).update(nickname=nickname)
    return None


def set_standing(tournament: Tournament, entrant: Entrant, standing: Standing) -> None:
    """A player's own choice, for the rounds to come. A game that has begun goes on."""
    if entrant.standing == Standing.REMOVED:
        raise NotYours(_("The host has removed you from this tournament."))
    if tournament.is_finished:
        raise Finished
    if standing == Standing.WITHDRAWN and not pairings_of(entrant).exists():
        entrant.delete()
    else:
        entrant.standing = standing
        entrant.save()


def remove(tournament: Tournament, entrant: Entrant) -> None:
    """Their opponent wins a game that is going on. The row stays, so that they cannot rejoin."""
    entrant.standing, entrant.code = Standing.REMOVED, None
    entrant.save()
    for pairing in pairings_of(entrant).filter(stage=Stage.LIVE):
        if pairing.game_id:
            results.decide(pairing.game_id, "white" if pairing.black_id == entrant.pk else "black")


def readmit(tournament: Tournament, entrant: Entrant) -> None:
    if entrant.player_id is None:
        raise Conflict(_("Nobody holds that place any more."))
    if entrant.standing == Standing.REMOVED and not tournament.is_finished:
        check_joinable(tournament)
    entrant.standing = Standing.IN
    entrant.save()


def rename(tournament: Tournament, entrant: Entrant, nickname: str) -> None:
    """In their games too, where a rude name would otherwise stay."""
    entrant.name = _unused(tournament, nickname, besides=entrant.pk)
    entrant.save()
    _seat_in(pairings_of(entrant).filter(stage=Stage.LIVE), entrant, keeps_player=True)
    for side in ("black", "white"):  # There may be 398. Their open pages notice the new revision.
        games = Pairing.objects.filter(**{side: entrant}).values("game")
        Game.objects.filter(pk__in=games).exclude(**{f"{side}_name": entrant.name}).update(
            **{f"{side}_name": entrant.name}, revision=F("revision") + 1
        )


def make_code(tournament: Tournament, entrant: Entrant) -> None:
    if tournament.is_finished:
        raise Finished
    if entrant.standing == Standing.REMOVED:
        raise Conflict(_("Let this player back in first."))
    if not holders_of_codes().filter(pk=entrant.pk).exists():
        entrant.code, entrant.code_expires_at = free_code(), timezone.now() + CODE_LIFE
        entrant.save()


def holders_of_codes() -> QuerySet[Entrant]:
    return Entrant.objects.filter(code__isnull=False, code_expires_at__gt=timezone.now())


@transaction.atomic
def take_place(tournament_id: str, code: str, player_id: int) -> None:
    """The place, its points and its live game change hands. Nothing else of its holder's does."""
    _hold(player_id)
    with changing(tournament_id) as tournament:
        if (entrant := holders_of_codes().filter(tournament=tournament, code=code).first()) is None:
            raise NoSuchCode
        if own := tournament.entrants.filter(player=player_id).exclude(pk=entrant.pk).first():
            if pairings_of(own).exists():
                raise Conflict(_("This browser already plays in this tournament. Use another."))
            own.delete()
        entrant.player_id, entrant.code, entrant.standing = player_id, None, Standing.IN
        entrant.save()
        _seat_in(pairings_of(entrant).filter(stage=Stage.LIVE), entrant, keeps_player=False)


def pairings_of(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(black=entrant) | Q(white=entrant))


def _hold(player_id: int) -> None:
    if not players.lock(player_id):
        raise Conflict(players.JUST_CHANGED)


def _seat_in(pairings: QuerySet[Pairing], entrant: Entrant, *, keeps_player: bool) -> None:
    blacks = dict(pairings.values_list("game_id", "black_id"))
    with changing_all(Game.objects.filter(pk__in=list(filter(None, blacks)))) as changes:
        for game in (change.game for change in changes):
            side = Side.BLACK if blacks[game.id] == entrant.pk else Side.WHITE
            game.seat(
                side, game.player_id(side) if keeps_player else entrant.player_id, entrant.name
            )


def _unused(tournament: Tournament, nickname: str, besides: int = 0) -> str:
    """The second of two alike gets a number, and whoever gives no name is a numbered guest."""
    others = tournament.entrants.exclude(pk=besides).values_list("name", flat=True)
    taken = set(map(_likeness, others))
    if nickname and _likeness(nickname) not in taken:
        return nickname
    suffixes = (f" {number}" for number in count(2 if nickname else 1))
    stem = nickname or _("Guest")
    numbered = (stem[: NICKNAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in numbered if _likeness(name) not in taken)


def _likeness(name: str) -> str:
    """The same for names that differ only in case, accents, spaces or invisible marks."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Zs"))
