"""The health check of this process."""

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
    """Check the database and the channel layer, through the same loop and threads as a move."""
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


# The view reports an outage itself. It has top priority, because a busy server is still healthy.
@ViewOptions(priority=Priority.MOVE, needs_database=False, needs_visitor=False)
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    status, text = async_to_sync(report)()
    return HttpResponse(text, content_type="text/plain", status=status)
