"""The baseline: a stock Channels consumer under stock daphne, which only rebroadcasts 4 KB."""

import asyncio
import sys

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from websockets.asyncio.client import connect

PUSH = "x" * 4096
ROOMS = (
    10  # Few, since the stock layer's cost grows with its sockets, which would flatter the site.
)


class Rebroadcast(AsyncWebsocketConsumer):
    async def connect(self):
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data):
        await self.channel_layer.group_send(self.group, {"type": "push", "text": PUSH})

    async def push(self, event):
        await self.send(event["text"])


async def exchange(port, room, count, pause):
    """Two sockets in a room, each of which gets every message."""
    address = f"ws://127.0.0.1:{port}/room{room}"
    options = {"proxy": None, "compression": None}
    async with connect(address, **options) as one, connect(address, **options) as other:
        await asyncio.sleep(pause * room / ROOMS)
        for _ in range(count):
            await one.send("move")
            await asyncio.gather(one.recv(), other.recv(), asyncio.sleep(pause))


if __name__ == "__main__":
    from daphne.server import Server

    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    settings.configure(CHANNEL_LAYERS={"default": layer})
    Server(
        Rebroadcast.as_asgi(),
        endpoints=[f"tcp:port={sys.argv[1]}:interface=127.0.0.1"],
        ready_callable=lambda: print("ready", flush=True),
    ).run()
