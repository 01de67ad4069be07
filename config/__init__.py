"""The Django project: settings, URLs, the ASGI application, its server and the `dara` command."""
