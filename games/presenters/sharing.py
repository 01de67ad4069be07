"""A game as others hear of it: the sentence that a player sends, and the link's preview."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from engine.rules import Side
from games.models import NO_RESULT, Game
from games.presenters.audience import Audience
from games.presenters.house_rules import present_rules
from games.presenters.seats import isolated, name_of, versus
from games.presenters.status import present_ending


@dataclass(frozen=True)
class Preview:
    title: str
    about: str
    picture: str


def tell_result(game: Game, teller: Side | None = None) -> str:
    black, white = names = [_name(game, side) for side in Side]
    if game.result == NO_RESULT:
        return versus(game)
    if game.result == "draw":
        return _("{black} and {white} drew at Dara.").format(black=black, white=white)
    won = Side[game.result.upper()]
    if teller is None:
        sentence = _("{winner} beat {loser} at Dara.")
    else:
        sentence = _("I beat {loser} at Dara!") if teller is won else _("{winner} beat me at Dara.")
    return sentence.format(winner=names[won], loser=names[won.other])


def _name(game: Game, side: Side) -> str:
    name = isolated(name_of(game, side))
    return _("{level} (computer)").format(level=name) if game.computer_side == str(side) else name


def present_preview(game: Game) -> Preview:
    picture = reverse("preview", args=[game.id])
    if game.version:  # Chat apps keep a picture for as long as its address stays the same.
        picture += f"?v={game.version}"
    if game.result:
        status = present_ending(game, Audience((), get_language()))
        return Preview(tell_result(game), status.detail, picture)
    terms = f"{present_rules(game.rule_set).name} · {game.time_control or _('No clock')}"
    return Preview(versus(game), terms, picture)
