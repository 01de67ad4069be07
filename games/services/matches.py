"""Finding the games of a match, and resigning it."""

from django.utils.translation import gettext as _

from engine.rules import Side
from games.exceptions import Invalid
from games.models import Game

_MOST_GAMES = 100  # The limit in each direction. Only draws could make a match that long.


def later_games(game: Game) -> list[Game]:
    games: list[Game] = []
    while game.has_next_in_match and len(games) < _MOST_GAMES:
        if (following := Game.objects.filter(pk=game.rematch_id).first()) is None:
            break
        games.append(game := following)
    return games


def newest_game(game: Game) -> Game:
    return [game, *later_games(game)][-1]


def games_of(game: Game) -> list[Game]:
    """Return the games of this game's match in order, or just the game if it is in no match."""
    games = [game]
    while game.match_target and len(games) <= _MOST_GAMES:
        previous = Game.objects.filter(rematch=games[0]).first()
        if not (previous and previous.has_next_in_match):
            break
        games.insert(0, previous)
    return games + later_games(game)


def concede(game: Game, side: Side) -> None:
    if game.match_forfeited_by == str(side):
        return  # It was pressed twice.
    if game.has_next_in_match:
        raise Invalid(_("The next game has begun."))
    if not (game.has_two_people and game.is_between_games):
        raise Invalid(_("Only a match with a friend can be resigned, between its games."))
    game.match_forfeited_by = str(side)
