"""Names for what devices keep, which change only when it does."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language

import engine
from games import release

_ENGINE = Path(engine.__file__).parent
WEIGHTS = _ENGINE / "search" / "weights.npy"


@cache
def weights_name() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:16]


@cache
def weights_megabytes() -> float:
    """As sent."""
    return round(len(gzip.compress(WEIGHTS.read_bytes(), 6)) / 1e6, 1)


def stamp() -> str:
    """Return the version of the offline data and pages, in the active language."""
    parts = (release.name(), weights_name()[:6], int(settings.DARA_UNLOCK_ALL), get_language())
    return "-".join(map(str, parts))
