import re

import polib
import pytest

from games.translations import LANGUAGES, SOURCES
from tests.games.languages.extraction import Message, marked_messages

# Placeholders of both kinds, markup, and anything else that would upset formatting.
_FIXED_PARTS = re.compile(r"%\(\w+\)s|%%|\{\w+\}|</?\w+>|[%{}<>\"]")
_HOLES = re.compile(r"\b[a-f][1-5]\b")


@pytest.fixture(scope="module", params=[code for code, _ in LANGUAGES[1:]])
def catalogue(request):
    return polib.pofile(str(SOURCES / request.param / "LC_MESSAGES" / "django.po"))


def test_every_message_is_translated_and_none_is_left_over(catalogue):
    marked = set(marked_messages())
    translated = {Message(e.msgctxt, e.msgid, e.msgid_plural) for e in catalogue if e.translated()}
    assert marked - translated == set()
    assert translated - marked == set()


def test_no_line_can_break_before_a_sign(catalogue):
    texts = [text for e in catalogue for text in (e.msgstr, *e.msgstr_plural.values())]
    assert [text for text in texts if re.search(r" (%(?!\()|[:;?!»])|« ", text)] == []


def test_translations_keep_placeholders_markup_and_hole_names(catalogue):
    def fixed(text):
        return set(_FIXED_PARTS.findall(text)), set(_HOLES.findall(text))

    pairs = [
        (original, translation)
        for entry in catalogue
        for original, translation in zip(
            (entry.msgid, entry.msgid_plural),
            entry.msgstr_plural.values() or [entry.msgstr],
            strict=False,
        )
    ]
    assert [pair for pair in pairs if fixed(pair[0]) != fixed(pair[1])] == []


def test_makemessages_writes_the_templates_messages_into_these_catalogues(settings):
    assert settings.LOCALE_PATHS[0] == SOURCES
