"""Whether this process can do its work."""

import asyncio
from http import HTTPStatus

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.exceptions import Unavailable
from games.models import Heartbeat
from games.storage import broadcast, database
from games.views.options import Priority, ViewOptions

_TIMEOUT_SECONDS = 4


async def report() -> tuple[HTTPStatus, str]:
    """Goes by way of the loop and the database's threads, as a move does."""
    down = []
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            await database.run(Heartbeat.objects.exists)
    except (Unavailable, TimeoutError):
        down.append("the database")
    if not await broadcast.layer_answers():
        down.append("the channel layer")
    if down:
        return HTTPStatus.SERVICE_UNAVAILABLE, f"no answer from {' or '.join(down)}\n"
    return HTTPStatus.OK, "ok\n"


# It says for itself what is away, and a busy server is not an unhealthy one.
@ViewOptions(priority=Priority.MOVE, needs_database=False, needs_visitor=False)
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    status, text = async_to_sync(report)()
    return HttpResponse(text, content_type="text/plain", status=status)
