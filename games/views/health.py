from http import HTTPStatus

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import broadcast, database
from games.models import Pulse


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    away = []
    try:
        Pulse.objects.exists()
    except database.AWAY:
        away.append("the database")
    if not async_to_sync(broadcast.layer_answers)():
        away.append("the channel layer")
    text = f"no answer from {' or '.join(away)}" if away else "ok"
    status = HTTPStatus.SERVICE_UNAVAILABLE if away else HTTPStatus.OK
    return HttpResponse(f"{text}\n", content_type="text/plain", status=status)
