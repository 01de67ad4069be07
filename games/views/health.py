from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.operations import health
from games.views.manners import Manner


@Manner(needs_database=False, needs_visitor=False)  # It says for itself what is away.
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    status, text = async_to_sync(health.report)()
    return HttpResponse(text, content_type="text/plain", status=status)
