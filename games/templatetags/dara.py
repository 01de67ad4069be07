"""Tags that every template has."""

from collections.abc import Iterable

import segno
from django import template
from django.conf import settings
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games import wording
from games.presenters import markup
from games.presenters.board import Hole

register = template.Library()


@register.simple_tag
def holes(board_holes: Iterable[Hole] | str, playable: bool = True) -> str:
    if isinstance(board_holes, str):  # A stencil's gap.
        return board_holes
    return markup.holes(board_holes, playable, get_language())


@register.simple_tag
def qr_code(text: str) -> SafeString:
    code = segno.make(text, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, border=3, dark="#1f2a5c", light="#fff"))


@register.filter
def level_name(level: str) -> str:
    return str(wording.LEVELS[level])


@register.simple_tag
def is_behind_proxy() -> bool:
    return bool(settings.DARA_BEHIND_PROXY)
