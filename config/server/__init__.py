"""The server behind `dara serve`: our overrides of daphne, Twisted, autobahn and Django's handler.

A request passes through these modules in order:

- `daphne_server` subclasses daphne's `Server`, installs the protocols below and tunes the process.
- `early_rejection` subclasses Twisted's `HTTPChannel`, to queue or reject before parsing.
- `transport` subclasses daphne's `WebRequest` and `WebSocketProtocol`, to bound their buffers.
- `queue_middleware` is ASGI middleware that waits in `request_queue`. Neither overrides anything.
- `headers` catches the headers on which daphne or Django would crash.
- `handler` subclasses Django's `ASGIHandler`, to run each request on one long-lived thread.

`compression` replaces autobahn's `PerMessageDeflate`, and `unquoting` patches `urllib.parse` on
Python 3.11. Many of these use private parts of their library, so pyproject.toml caps its version.
"""
