"""The web app manifest and the service worker, for installing, offline play and notifications."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.presenters.pictures import INDIGO
from games.views.pictures import same_for_everyone


@same_for_everyone
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": reverse("icon", args=[size]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Dara",
        "short_name": "Dara",
        "description": _("Three in a row, from West Africa"),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": INDIGO,
        "background_color": INDIGO,
        "icons": icons,
    }
    headers = {"Cache-Control": "max-age=86400"}
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


@same_for_everyone
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, since it controls only URLs under its own path."""
    script = Path(settings.ASSETS_DIR, "static/dist/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
