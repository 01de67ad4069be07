"""Identifies this release, so that an open page can detect that the site was upgraded."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings

HEADER = "Dara-Release"

_GAMES = Path(__file__).parent


@cache
def name() -> str:
    """Return a hash of the code, the templates, the translations and the static files."""
    sources = [
        _GAMES.parent / "engine" / "levels.py",
        *_GAMES.rglob("*.py"),
        *_GAMES.rglob("*.po"),
        *Path(settings.ASSETS_DIR, "templates").rglob("*.html"),
    ]
    digest = hashlib.sha256(settings.STATIC_URL.encode())
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:10]
