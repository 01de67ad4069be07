"""Refuses requests that cannot be parsed or stored, before any view or socket sees them."""

import codecs
import re
from http import HTTPStatus
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.exceptions import Invalid, Refusal
from games.storage.text import unstorable_in

# A key of the ASGI scope, set by config/server/headers.py.
UNREADABLE_HEADER = "dara.unreadable_header"

_MAX_HOST_LENGTH = 260  # The longest name that DNS allows, with a dot and a port.
# Python would take any codec's name, and some of them fail, make surrogates or take minutes.
_FORM_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")
# Django would silently decode a surrogate as three replacement characters. This matches its bytes,
# quoted or not, because unquoting a whole body would take 60 times its size in memory.
_ENCODED_SURROGATE = re.compile(
    rb"(\xed|%ed)([\xa0-\xbf]|%[ab][0-9a-f])([\x80-\xbf]|%[89ab][0-9a-f])", re.IGNORECASE
)


class Malformed(Refusal):
    status = HTTPStatus.BAD_REQUEST


class BadCookie(Malformed):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This browser’s cookie was damaged. Reload the page. "
                "If you see this again, clear this site’s cookies."
            )
        )


class Unstorable(Invalid):
    def __init__(self, character: str) -> None:
        message = _("That text holds a character that cannot be stored: {character}.")
        super().__init__(format_lazy(message, character=character))


class UnstorablePath(Unstorable):
    status = HTTPStatus.NOT_FOUND


def check_text(value: object) -> None:
    if character := unstorable_in(value):
        raise Unstorable(character)


def check_headers(request: HttpRequest) -> None:
    name = getattr(request, "scope", {}).get(UNREADABLE_HEADER)
    if name or not _is_a_host(request.get_host()):
        message = _("The request’s {header} header is malformed.")
        raise Malformed(format_lazy(message, header=name or "Host"))


def check_cookie(request: HttpRequest) -> None:
    """Check the session cookie, the only one that reaches the database. Others may not be ours."""
    if unstorable_in(request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        raise BadCookie


def check_address(request: HttpRequest) -> None:
    if character := unstorable_in(request.path):
        raise UnstorablePath(character)
    check_query(request.META.get("QUERY_STRING", ""))
    len(request.GET)  # Too many fields are refused now, rather than inside an error page.


def check_query(query: str | bytes) -> None:
    _check_encoded(query)
    check_text(unquote(query))


def read_form(request: HttpRequest) -> dict[str, list[str]]:
    if request.content_type == "application/x-www-form-urlencoded":
        _check_encoded(request.body)
    elif request.content_type != "multipart/form-data":
        return {}
    if codecs.lookup(request.encoding or "utf-8").name not in _FORM_CHARSETS:
        raise Malformed(_("Send the form as UTF-8."))
    try:
        return dict(request.POST.lists())
    except (TypeError, ValueError, LookupError):  # From the headers of one of its parts.
        raise Malformed(_("The form is malformed.")) from None


def _check_encoded(fields: str | bytes) -> None:
    if found := _ENCODED_SURROGATE.search(fields.encode() if isinstance(fields, str) else fields):
        check_text(unquote_to_bytes(found[0]).decode(errors="surrogatepass"))


def _is_a_host(host: str) -> bool:
    """Check a Host strictly. Django allows any digits in brackets, and a port of any length."""
    try:
        parts = urlsplit(f"//{host}")
        return len(host) <= _MAX_HOST_LENGTH and parts.port != 0
    except ValueError:
        return False
