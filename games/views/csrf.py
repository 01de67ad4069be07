"""Why a form failed Django's check against forgery, told to whoever can mend it."""

import logging
import threading

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.utils.translation import gettext as _

from engine.rules.errors import shortened
from games.refusals import NotYours
from games.views import errors

logger = logging.getLogger(__name__)

_first_mismatch = threading.Lock()  # Taken once, and never given back.


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    if reason == REASON_BAD_ORIGIN % origin:
        # Another site's form comes without the cookie, and says nothing about this one's set-up.
        if has_cookie and _first_mismatch.acquire(blocking=False):
            _log_mismatch(request, origin)
        message = _(
            "That came from an address that this site does not know as its own, so nothing was "
            "changed. If it happens again, tell whoever runs the site."
        )
    elif has_cookie:
        message = _("That page was out of date, so nothing was changed. Try from a fresh one.")
    else:
        return errors.csrf_failure(request, reason)
    return errors.refused(request, NotYours(message))


def _log_mismatch(request: HttpRequest, origin: str) -> None:
    logger.warning(
        "a form from %s was refused, because it reached this site as %s://%s. Behind a proxy, set "
        "DARA_URL to the address that players use and DARA_BEHIND_PROXY=1, and have the proxy pass "
        "Host unchanged. This is logged only once",
        shortened(origin, 200),
        request.scheme,
        request.get_host(),
    )
