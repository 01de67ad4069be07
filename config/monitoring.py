"""Serves /metrics and /healthz on a separate port, if DARA_METRICS is set."""

import asyncio
import socket
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import click
from django.conf import settings
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest

from games.ops import health
from games.ops.site_metrics import SiteCollector

_TIMEOUT_SECONDS = 10


def start(loop: asyncio.AbstractEventLoop) -> None:
    if not settings.DARA_METRICS:
        return
    host, port = settings.DARA_METRICS

    class Handler(_Handler):
        watched_loop = loop

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def handle_error(self, request: Any, client_address: Any) -> None:
            """Ignore errors, such as a scraper that disconnects."""

    try:
        server = Server((host, port), Handler)
    except OSError as error:
        raise click.ClickException(
            f"DARA_METRICS: cannot listen on {host}:{port}: {error.strerror}"
        ) from error
    REGISTRY.register(SiteCollector())
    threading.Thread(target=server.serve_forever, name="monitoring", daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    timeout = _TIMEOUT_SECONDS
    watched_loop: asyncio.AbstractEventLoop

    def do_GET(self) -> None:
        if self.path == "/metrics":
            self._answer(HTTPStatus.OK, generate_latest(), CONTENT_TYPE_PLAIN_0_0_4)
        elif self.path == "/healthz":
            report = asyncio.run_coroutine_threadsafe(health.report(), self.watched_loop)
            status, text = report.result(_TIMEOUT_SECONDS)
            self._answer(status, text.encode())
        else:
            self._answer(HTTPStatus.NOT_FOUND, b"try /metrics or /healthz\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self, status: HTTPStatus, body: bytes, content_type: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
