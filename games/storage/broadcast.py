"""Announces changes through the channel layer once their transaction commits.

A message may be lost or repeated, so every listener also checks the database by itself.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

from games.storage.snapshot import Snapshot

logger = logging.getLogger(__name__)

HUBS = "hubs"
JOB_RUNNERS = "job_runners"
# OSError includes time-outs. RuntimeError comes when two tasks reconnect one subscription at once.
LAYER_ERRORS = (RedisError, OSError, RuntimeError)
LAYER_TIMEOUT = 2
ECHO_SECONDS = 3.0

_BACKLOG = 1000
_ECHO = {"type": "echo"}

Message = dict[str, Any]

_outbox: tuple[asyncio.AbstractEventLoop, asyncio.Queue[tuple[str, Message]]] | None = None


def layer() -> Any:
    return get_channel_layer()


def game_group(game_id: str) -> str:
    return f"game.{game_id}"


def game_changed(snapshot: Snapshot) -> None:
    game = snapshot.game
    message = {"id": game.id, "revision": game.revision, "snapshot": snapshot.encode()}
    _after_commit(game_group(game.id), {"type": "game.changed", **message})


def devices_changed(device_ids: Iterable[int]) -> None:
    """Close these devices' sockets, since a socket keeps the identity of its handshake."""
    _after_commit(HUBS, {"type": "devices.changed", "ids": list(device_ids)})


def job_enqueued(queue_name: str) -> None:
    _after_commit(JOB_RUNNERS, {"type": "work.due", "queue_name": str(queue_name)})


async def relay() -> None:
    """Send messages in order, on the loop: layers are not thread-safe, and writers cannot wait."""
    global _outbox
    queue: asyncio.Queue[tuple[str, Message]] = asyncio.Queue()
    _outbox = (asyncio.get_running_loop(), queue)
    was_sent = True
    try:
        while True:
            group, message = await queue.get()
            if queue.qsize() < _BACKLOG:
                sent = await _send(group, message)
                if sent != was_sent:
                    logger.warning("the channel layer is %s", "back" if sent else "away")
                was_sent = sent
    except asyncio.CancelledError:  # The process is stopping.
        while not queue.empty() and await _send(*queue.get_nowait()):
            pass
        raise
    finally:
        _outbox = None


class Listener:
    """One channel that follows a changing set of groups, and catches up after a fault."""

    def __init__(self, *groups: str) -> None:
        self._wanted = set(groups)
        self._joined: set[str] = set()
        self._changed = asyncio.Event()

    def follow(self, group: str) -> None:
        self._wanted.add(group)
        self._changed.set()

    def unfollow(self, group: str) -> None:
        self._wanted.discard(group)
        self._changed.set()

    async def messages(self) -> AsyncIterator[Message]:
        """Yield messages. A subscription can die silently, so resubscribe if our echo stops."""
        timeout = 3 * ECHO_SECONDS if settings.REDIS_URL else None
        while True:
            channel = await self._new_channel()
            membership = asyncio.create_task(self._keep_membership(channel))
            try:
                while True:
                    async with asyncio.timeout(timeout):
                        message = await layer().receive(channel)
                    if message != _ECHO:
                        yield message
            except TimeoutError:
                logger.warning("nothing comes from the channel layer; subscribing again")
            finally:
                membership.cancel()

    async def _new_channel(self) -> str:
        self._joined.clear()
        while True:
            with suppress(*LAYER_ERRORS):
                if settings.REDIS_URL:  # Reconnect. This is the process's only listener.
                    await layer().flush()
                return str(await layer().new_channel())
            await asyncio.sleep(1)

    async def _keep_membership(self, channel: str) -> None:
        echo_at = 0.0
        while True:
            self._changed.clear()
            try:
                for group in self._wanted - self._joined:
                    await layer().group_add(group, channel)
                    self._joined.add(group)
                for group in self._joined - self._wanted:
                    self._joined.discard(group)
                    await layer().group_discard(group, channel)
                if time.monotonic() >= echo_at:
                    echo_at = time.monotonic() + ECHO_SECONDS
                    await layer().send(channel, _ECHO)
            except LAYER_ERRORS:
                await asyncio.sleep(1)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(echo_at - time.monotonic()):
                    await self._changed.wait()


async def layer_answers() -> bool:
    return await _send("health", {"type": "health.check"})


async def _send(group: str, message: Message) -> bool:
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await layer().group_send(group, message)
    except LAYER_ERRORS:
        return False
    return True


def _after_commit(group: str, message: Message) -> None:
    transaction.on_commit(partial(_post, group, message), robust=True)


def _post(group: str, message: Message) -> None:
    if _outbox:
        loop, queue = _outbox
        loop.call_soon_threadsafe(queue.put_nowait, (group, message))
    else:  # A command-line tool, with no loop of its own.
        async_to_sync(_send)(group, message)
