"""Serving static files: this release's from memory, and other releases' from the cache folder."""

import re
from pathlib import Path
from typing import Any

from servestatic import ServeStaticASGI
from servestatic.media_types import MediaTypes

_ASSET = re.compile(r"/static/[0-9a-f]{10}/[\w./-]{1,100}", re.ASCII)
_GZIP = re.compile(rb"\bgzip\b")
_MEDIA_TYPES = MediaTypes()


class StaticSite:
    def __init__(self, pages: Any, root: Path, url: str) -> None:
        self._pages = pages
        self._files = {
            url + path.relative_to(root).as_posix(): path.read_bytes()
            for path in root.rglob("*")
            if path.is_file()
        }
        # A page may come from another release that shares the cache folder, and name its files.
        self._any_release = ServeStaticASGI(
            pages, root.parent, "/static/", autorefresh=True, immutable_file_test=".*"
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in self._files and scope["method"] in ("GET", "HEAD"):
            await self._serve(scope, send)
        elif _ASSET.fullmatch(scope["path"]):
            await self._any_release(scope, receive, send)
        else:
            await self._pages(scope, receive, send)

    async def _serve(self, scope: Any, send: Any) -> None:
        path, accepted = scope["path"], dict(scope["headers"]).get(b"accept-encoding", b"")
        compressed = self._files.get(f"{path}.gz") if _GZIP.search(accepted) else None
        body = compressed or self._files[path]
        media_type = _MEDIA_TYPES.get_type(path)
        headers = {
            "content-type": media_type + "; charset=utf-8" * media_type.startswith("text/"),
            "content-length": str(len(body)),
            "cache-control": "max-age=315360000, public, immutable",
            "vary": "Accept-Encoding",
        } | ({"content-encoding": "gzip"} if compressed else {})
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        await send({"type": "http.response.body", "body": body * (scope["method"] == "GET")})
