"""Players who have no phone, and their games."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import Side
from games.exceptions import Conflict, NotYours
from games.services import board, players
from games.services.change import changing as changing_game
from games.tournaments.models import Entrant, Pairing, Stage, Standing, Tournament
from games.tournaments.services import entries, phones
from games.tournaments.services.change import changing


def add_names(tournament: Tournament, names: list[str]) -> None:
    entries.enter(tournament, [Entrant(name=name, added_by_host=True) for name in names])


def add_members(tournament: Tournament, member_ids: list[int]) -> None:
    """Enter a club's members. Those who had left the meeting come back."""
    entrants = phones.entrants_for(tournament, member_ids)
    for entrant in entrants:
        entrant.added_by_host = True
        if entrant.pk and not entrant.is_excluded:
            entries.set_standing(tournament, entrant, Standing.IN)
    entries.enter(tournament, [each for each in entrants if each.pk is None])


@transaction.atomic
def play_on_one_device(tournament_id: str, game_id: str, player_id: int) -> None:
    """Give both seats of a real board's game to one of its two players' phones, or the host's."""
    players.lock_one(player_id)
    with changing(tournament_id) as tournament:
        is_host = player_id in tournament.host_ids()
        pairing = Pairing.objects.filter(tournament=tournament, game=game_id).first()
        if not (pairing and pairing.white and pairing.on_real_board):
            raise Conflict(_("That game is not on a real board."))
        if not is_host and player_id not in (pairing.black.player_id, pairing.white.player_id):
            raise NotYours(_("That is not one of your games."))
        with changing_game(game_id) as change:
            game = change.game
            if game.result or pairing.stage != Stage.LIVE:
                raise Conflict(_("That game is over."))
            if game.ply and game.black_id != player_id and not is_host:
                raise Conflict(_("That game has begun on another phone."))
            for side, entrant in zip(Side, (pairing.black, pairing.white), strict=True):
                game.seat(side, player_id, entrant.name)
            if not game.ply:
                game.initial_ms, game.increment_ms = tournament.initial_ms, tournament.increment_ms
                board.reset_to_start(game)
