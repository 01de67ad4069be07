"""Static files, gathered, joined and compressed once for each version of them."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from servestatic.compress import Compressor

from config import joining

_HTMX = "django_htmx/htmx-2.min.js"


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256(version("django-htmx").encode() + Path(joining.__file__).read_bytes())
    for path in _files_in(source):
        digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def gather(source: Path, root: Path) -> None:
    """Fills `root` in one rename, so that a crash or a second process never leaves half of it."""
    if root.is_dir():
        return
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(shutil.copytree(source, Path(scratch, "static")))
        (draft / _HTMX).parent.mkdir()
        (draft / _HTMX).write_bytes((files("django_htmx") / "static" / _HTMX).read_bytes())
        joining.join(draft)
        compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
        for path in _files_in(draft):
            if compressor.should_compress(path.name):
                compressor.compress(path)
        try:
            draft.rename(root)
        except OSError:
            if not root.is_dir():
                raise


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
