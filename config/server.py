"""Runs the site under daphne."""

import asyncio

import click
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings

from config import background, network
from config.asgi import application

# Far above the largest action, so that an oversized one is answered rather than cut off.
MAX_SOCKET_MESSAGE = 128 * 1024


def serve(address: str, port: int) -> None:
    def on_ready() -> None:
        bound_port = server.listening_addresses[0][1]
        local = network.url_of(network.local_address(address), bound_port)
        click.echo(f"Dara is ready at {local}")
        if lan := network.lan_address(address):
            settings.DARA_LAN_URL = network.url_of(lan, bound_port)
            click.echo(f"Others on this network can use {settings.DARA_LAN_URL}")
        asyncio.get_event_loop().call_soon(background.start_beside_site)

    behind_proxy = settings.DARA_BEHIND_PROXY
    server = Server(
        application,
        endpoints=[
            f"{endpoint}:backlog=1024"
            for endpoint in build_endpoint_description_strings(address, port)
        ],
        ready_callable=on_ready,
        websocket_timeout=-1,
        websocket_max_message_size=MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE,
        ping_interval=15,
        ping_timeout=15,
        proxy_forwarded_address_header="X-Forwarded-For" if behind_proxy else None,
        proxy_forwarded_proto_header="X-Forwarded-Proto" if behind_proxy else None,
    )
    server.run()
    if server.abort_start:
        raise click.ClickException(f"cannot listen on {address}:{port}")
