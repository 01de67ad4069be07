"""Wraps Django's `translate`, `url` and `static` tags, to cache their output for literals.

Uncached, they took a quarter of the time of a game's page.
"""

import re
from collections.abc import Callable

from django import template
from django.template import Context, Node, RequestContext, defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

register = template.Library()

Tag = Callable[[Parser, Token], Node]

_ONLY_LITERALS = re.compile(r"""\w+( context| "[^"]*"| '[^']*')+""")


class _CachedNode(Node):
    def __init__(self, node: Node) -> None:
        self._node = node
        self._texts: dict[tuple[str, bool], str] = {}

    def render(self, context: Context) -> str:
        if not isinstance(context, RequestContext):  # Such fragments have caches of their own.
            return self._node.render(context)
        if (key := (get_language(), context.autoescape)) not in self._texts:
            self._texts[key] = self._node.render(context)
        return self._texts[key]


def _with_cache(tag: Tag) -> Tag:
    def compile_tag(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        return _CachedNode(node) if _ONLY_LITERALS.fullmatch(token.contents) else node

    return compile_tag


register.tag("translate", _with_cache(i18n.do_translate))
register.tag("url", _with_cache(defaulttags.url))
register.tag("static", _with_cache(static.do_static))
