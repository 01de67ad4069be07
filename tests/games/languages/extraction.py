"""Finds every message marked for translation, as `makemessages` would but without gettext."""

import io
from typing import NamedTuple

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from tests.harness.processes import ROOT

_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": spec for name, spec in DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
}


class Message(NamedTuple):
    context: str | None
    text: str
    plural: str


def marked_messages():
    sources = [path.read_text() for path in _files("config", "*.py") + _files("games", "*.py")]
    for path in _files("templates", "*.html"):
        lines = templatize(path.read_text()).splitlines()
        sources.append("\n".join(line.strip() for line in lines))
    found = {}
    for source in sources:
        for _, text, _, context in extract("python", io.BytesIO(source.encode()), _KEYWORDS):
            found[Message(context, *(text if isinstance(text, tuple) else (text, "")))] = None
    return list(found)


def _files(folder, pattern):
    return sorted((ROOT / folder).rglob(pattern))
