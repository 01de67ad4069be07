"""Names for what devices keep, which change only when it does."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language

import engine

_ENGINE = Path(engine.__file__).parent
_GAMES = Path(__file__).parents[1]
WEIGHTS = _ENGINE / "search" / "weights.npy"


@cache
def weights_name() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:16]


@cache
def weights_megabytes() -> float:
    """As sent."""
    return round(len(gzip.compress(WEIGHTS.read_bytes(), 6)) / 1e6, 1)


def stamp() -> str:
    """Of the kit and the kept pages, in the present language."""
    return f"{_release()}-{get_language()}"


@cache
def _release() -> str:
    sources = [
        _ENGINE / "levels.py",
        *_GAMES.rglob("*.py"),
        *_GAMES.rglob("*.po"),
        *Path(settings.ASSETS_DIR, "templates").rglob("*.html"),
    ]
    digest = hashlib.sha256(f"{settings.STATIC_URL} {weights_name()}".encode())
    digest.update(bytes([settings.DARA_UNLOCK_ALL]))
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:10]
