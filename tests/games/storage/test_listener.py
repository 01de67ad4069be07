import asyncio

from channels_redis.pubsub import RedisPubSubChannelLayer

from games.storage import broadcast
from tests.harness import services


def test_a_subscription_that_dies_in_silence_is_made_again(tmp_path, settings, monkeypatch):
    async def hear(messages, text):
        hearing = asyncio.ensure_future(_first(messages, text))
        while not hearing.done():
            await broadcast._send("room", {"type": text})
            await asyncio.wait([hearing], timeout=0.05)
        hearing.result()

    async def listen():
        messages = broadcast.Listener("room").messages()
        await hear(messages, "before")
        pubsub = layer._shards[0]._pubsub
        await pubsub.unsubscribe()
        while pubsub.subscribed:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await hear(messages, "after")
        await messages.aclose()

    with services.redis(tmp_path) as redis:
        settings.REDIS_URL = redis.url
        layer = RedisPubSubChannelLayer(hosts=[redis.url])
        monkeypatch.setattr(broadcast, "layer", lambda: layer)
        monkeypatch.setattr(broadcast, "ECHO_SECONDS", 0.2)
        asyncio.run(asyncio.wait_for(listen(), 60))


async def _first(messages, text):
    while (await anext(messages))["type"] != text:
        pass
