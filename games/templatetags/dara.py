"""Tags that every template has."""

from collections.abc import Iterable
from functools import cache

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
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
def preload_modules(*folders: str) -> SafeString:
    """Names every module up front, or a slow link would find them one import at a time."""
    paths = [(static(path),) for folder in folders for path in _modules_in(folder)]
    return format_html_join("", '<link rel="modulepreload" href="{}">', paths)


@cache
def _modules_in(folder: str) -> list[str]:
    found = (settings.ASSETS_DIR / f"static/js/{folder}").glob("*.js")
    return sorted(f"js/{folder}/{path.name}" for path in found)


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
