"""Django's handler, with the whole of a request on one of a few lasting threads.

Left to itself it opens SQLite afresh for each request, and goes back to the event loop between
the middleware and the view.
"""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from config.turnstile import TERMS
from games.storage import database

_threads = ThreadPoolExecutor(max(terms.places for terms in TERMS.values()), "page")


class Pages(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond, thread_sensitive=False, executor=_threads)(
            request
        )

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        with database.for_a_request():
            return self.get_response(request)
