"""The engine keeps its opinion of a live tournament game to itself."""

from dataclasses import replace
from itertools import product

from django.db.models import Q
from django.utils.translation import gettext as _

from engine import rules as dara
from engine.rules.geometry import mirrored
from games.models import Game
from games.refusals import NotYours


def check(asked: dara.Game, player_id: int | None) -> None:
    """Also of its mirror images, of a move tried from it, and of anything that its players ask."""
    barred = Q(black=player_id) | Q(white=player_id) if player_id else Q()
    for position in asked.positions[-2:]:
        if position != dara.START:  # The empty board is nobody's own.
            for text in _images(position):
                barred |= Q(position__startswith=text)
    if barred and Game.objects.live_in_tournaments().filter(barred).exists():
        raise NotYours(_("The engine gives no opinion while this tournament game is being played."))


def _images(position: dara.Position) -> set[str]:
    """As far as the side to move, since other counts would leave the opinion much the same."""
    black, white = position.pieces
    images = (
        replace(position, pieces=(mirrored(black, *axes), mirrored(white, *axes)))
        for axes in product((False, True), repeat=2)
    )
    return {" ".join(str(image).split()[:2]) for image in images}
