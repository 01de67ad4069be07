"""The languages, and compiling their catalogues without gettext. The settings import this."""

import hashlib
import os
from pathlib import Path

import polib
from django.conf.locale import LANG_INFO
from django.utils import translation

LANGUAGES = [("en", "English"), ("fr", "Français"), ("ha", "Hausa")]
SOURCES = Path(__file__).parent / "locale"

# Django has no Hausa of its own.
LANG_INFO.setdefault("ha", {"bidi": False, "code": "ha", "name": "Hausa", "name_local": "Hausa"})


def compile_into(cache: Path) -> Path:
    """Compile the catalogues, and return a folder for `LOCALE_PATHS`, named by their hash."""
    catalogues = sorted(SOURCES.rglob("*.po"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in catalogues))
    folder = cache / "locale" / digest.hexdigest()[:10]
    for catalogue in catalogues:
        compiled = folder / catalogue.relative_to(SOURCES).with_suffix(".mo")
        if not compiled.exists():
            compiled.parent.mkdir(parents=True, exist_ok=True)
            draft = compiled.with_suffix(f".{os.getpid()}")
            polib.pofile(str(catalogue)).save_as_mofile(str(draft))
            draft.replace(compiled)
    return folder


def load_all() -> None:
    for code, _ in LANGUAGES:
        with translation.override(code):
            translation.check_for_language(code)  # This caches that the file exists.
