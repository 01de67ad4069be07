from collections.abc import Iterable

from django import template
from django.db.models import Q
from django.utils.html import json_script

from games.models import Game
from games.offline import data
from games.offline.copies import copy_of
from games.offline.models import Fork
from games.presenters.cards import Card

register = template.Library()

register.simple_tag(data.stamp, name="offline_version")


@register.simple_tag
def copy_for_device(game: Game) -> str:
    return json_script(copy_of(game), "own-game")


@register.simple_tag
def forks_among(groups: Iterable[tuple[str, Iterable[Card]]]) -> set[str]:
    """Return the IDs of the listed games that went two ways, and of their other halves."""
    ids = [card.id for _name, cards in groups for card in cards]
    forks = Fork.objects.filter(Q(game__in=ids) | Q(original__in=ids))
    return {game_id for pair in forks.values_list("game", "original") for game_id in pair}
