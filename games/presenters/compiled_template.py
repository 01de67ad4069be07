"""A template rendered once with placeholders, which are then filled for each push."""

from html import escape

from django.utils.safestring import SafeString

_EDGE = "\0"


def placeholder(name: str) -> str:
    """Return a context value that `CompiledTemplate.fill` replaces with its argument `name`."""
    return f"{_EDGE}{name}{_EDGE}"


class CompiledTemplate:
    def __init__(self, html: str) -> None:
        self._pieces = html.split(_EDGE)
        self._names = self._pieces[1::2]

    def fill(self, **values: object) -> SafeString:
        """Fill the placeholders, escaping as a template would. Numbers are never localised."""
        pieces = self._pieces.copy()
        pieces[1::2] = [
            value if isinstance(value := values[name], SafeString) else escape(str(value))
            for name in self._names
        ]
        return SafeString("".join(pieces))
