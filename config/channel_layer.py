"""The in-memory channel layer, used without Redis and for the engine's consumers."""

import asyncio
import secrets
from collections import Counter, defaultdict
from contextlib import suppress
from copy import deepcopy
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    """A channel layer in which nothing expires.

    Channels' `InMemoryChannelLayer` scans every group on every send, and drops members after a day.
    Here the only members are long-lived listeners, which leave their groups themselves.
    """

    extensions = ["groups"]

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity=capacity)
        self._queues: dict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self._receivers: Counter[str] = Counter()
        self._groups: dict[str, set[str]] = defaultdict(set)

    async def new_channel(self) -> str:
        return f"local!{secrets.token_hex(8)}"

    async def send(self, channel: str, message: Message) -> None:
        if self._queues[channel].qsize() >= self.capacity:
            raise ChannelFull(channel)
        self._queues[channel].put_nowait(deepcopy(message))

    async def receive(self, channel: str) -> Message:
        queue = self._queues[channel]
        self._receivers[channel] += 1
        try:
            return await queue.get()
        finally:
            self._receivers[channel] -= 1
            if not self._receivers[channel]:
                del self._receivers[channel]
                if queue.empty():
                    del self._queues[channel]

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            with suppress(ChannelFull):
                await self.send(channel, message)
