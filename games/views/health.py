from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.operations import health
from games.views.manners import Manner, Rank


# It says for itself what is away, and a busy server is not an unhealthy one.
@Manner(rank=Rank.MOVE, needs_database=False, needs_visitor=False)
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    status, text = async_to_sync(health.report)()
    return HttpResponse(text, content_type="text/plain", status=status)
