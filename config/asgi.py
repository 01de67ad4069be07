"""The ASGI application: static files, pages and sockets."""

import asyncio
import os
import re
from functools import partial
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_asgi_application()

# These need Django to be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from config import background, headers, static_files  # noqa: E402
from games.live.consumers import GameConsumer  # noqa: E402

_screened = headers.screened(_django)
static_files.gather(settings.ASSETS_DIR / "static", settings.STATIC_ROOT)

# Django gives each request a thread and a connection. The rest of a rush waits here, not on the
# pool, whose 16 connections also serve the four threads of games.storage.database.
_turns = asyncio.Semaphore(12)


async def pages(scope: Any, receive: Any, send: Any) -> None:
    async with _turns:
        await _screened(scope, receive, send)


_files = partial(ServeStaticASGI, immutable_file_test=".*")
_any_release = _files(pages, settings.STATIC_ROOT.parent, "/static/", autorefresh=True)
_ASSET = re.compile(r"/static/[0-9a-f]{10}/[\w./-]{1,100}", re.ASCII)


async def _not_our_file(scope: Any, receive: Any, send: Any) -> None:
    """A page may come from another release that shares the cache folder, and name its files."""
    await (_any_release if _ASSET.fullmatch(scope["path"]) else pages)(scope, receive, send)


_router = ProtocolTypeRouter(
    {
        "http": _files(_not_our_file, settings.STATIC_ROOT, settings.STATIC_URL),
        "websocket": GameConsumer.as_asgi(),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne has no lifespan events. `dara serve` starts this at once; other servers get it here.
    background.start_beside_site()
    await _router(scope, receive, send)
