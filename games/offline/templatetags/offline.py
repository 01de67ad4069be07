from django import template
from django.utils.html import json_script

from games.models import Game
from games.offline import release
from games.offline.copies import copy_of

register = template.Library()

register.simple_tag(release.stamp, name="kit_stamp")


@register.simple_tag
def copy_for_device(game: Game) -> str:
    return json_script(copy_of(game), "own-game")
