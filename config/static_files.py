"""Static files, compressed once for each version of them and served by ServeStatic."""

import asyncio
import hashlib
import shutil
import tempfile
import threading
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

_HTMX = "django_htmx/htmx-2.min.js"
_ASKED_FOR_BY_PAGES = (_HTMX, "dist/*.css", "dist/*.js", "images/*.svg", "wasm/*.wasm")
_collecting = threading.Lock()


def fingerprint(source: Path) -> str:
    """Return a hash of the static files, for `STATIC_URL`."""
    digest = hashlib.sha256(version("django-htmx").encode())
    for path in _files_in(source):
        digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(pages: Any) -> Any:
    """Wrap an ASGI application, so that static files skip the request queue and the middleware."""
    root = settings.STATIC_ROOT
    _collect(root)
    names = {path.relative_to(root).as_posix() for path in _files_in(root)}
    serve = ServeStaticASGI(
        pages, root, settings.STATIC_URL, immutable_file_test=".*", allow_all_origins=False
    )

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            send = partial(_send_without_last_modified, send)
            # A host may delete the cache folder, or files in it, at any time.
            name = scope["path"].removeprefix(settings.STATIC_URL)
            if name in names and not (root / name).is_file():
                await asyncio.to_thread(_collect, root)
        await serve(scope, receive, send)

    return application


async def _send_without_last_modified(send: Any, message: dict[str, Any]) -> None:
    """Save 46 bytes a file. A browser that revalidates has the ETag."""
    if headers := message.get("headers"):
        message["headers"] = [each for each in headers if each[0].lower() != b"last-modified"]
    await send(message)


def _collect(root: Path) -> None:
    with _collecting:  # A page asks for several files at once.
        if not _is_whole(root):
            _fill(root)


def _fill(root: Path) -> None:
    """Fill `root` in one rename. After a crash, `collectstatic` could leave half of it."""
    shutil.rmtree(root, ignore_errors=True)
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(shutil.copytree(settings.ASSETS_DIR / "static", Path(scratch, "static")))
        (draft / _HTMX).parent.mkdir()
        (draft / _HTMX).write_bytes((files("django_htmx") / "static" / _HTMX).read_bytes())
        compressor = Compressor(use_zstd=False, quiet=True)
        for pattern in _ASKED_FOR_BY_PAGES:
            for path in list(draft.glob(pattern)):
                compressor.compress(path)
        try:
            draft.rename(root)
        except OSError:  # Another process may have been first.
            if not root.is_dir():
                raise


def _is_whole(root: Path) -> bool:
    source = settings.ASSETS_DIR / "static"
    names = (Path(_HTMX), *(path.relative_to(source) for path in _files_in(source)))
    return all((root / name).is_file() for name in names)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
