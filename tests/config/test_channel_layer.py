import asyncio

import pytest
from channels.exceptions import ChannelFull

from config.channel_layer import LocalLayer


def test_a_group_reaches_its_members_in_order_until_they_leave():
    async def scenario():
        layer = LocalLayer(capacity=10)
        stays, leaves = await layer.new_channel(), await layer.new_channel()
        for channel in (stays, leaves):
            await layer.group_add("room", channel)
        await layer.group_send("room", {"n": 1})
        await layer.group_discard("room", leaves)
        await layer.group_send("room", {"n": 2})
        await layer.send(leaves, {"n": 3})
        return [(await layer.receive(channel))["n"] for channel in (stays, stays, leaves, leaves)]

    assert asyncio.run(scenario()) == [1, 2, 1, 3]


def test_a_full_channel_refuses_a_message_but_does_not_hold_up_its_group():
    async def scenario():
        layer = LocalLayer(capacity=1)
        for channel in ("full", "free"):
            await layer.group_add("room", channel)
        await layer.send("full", {"n": 1})
        with pytest.raises(ChannelFull):
            await layer.send("full", {"n": 2})
        await layer.group_send("room", {"n": 3})
        return [(await layer.receive(channel))["n"] for channel in ("full", "free")]

    assert asyncio.run(scenario()) == [1, 3]


def test_a_receiver_that_gives_up_does_not_cut_off_another():
    async def scenario():
        layer = LocalLayer(capacity=1)
        gives_up, waits = (asyncio.create_task(layer.receive("replies")) for _ in range(2))
        await asyncio.sleep(0)
        gives_up.cancel()
        await asyncio.wait([gives_up])
        await layer.send("replies", {"n": 1})
        return await asyncio.wait_for(waits, 60)

    assert asyncio.run(scenario()) == {"n": 1}


def test_nothing_is_kept_of_a_group_or_a_channel_that_is_no_longer_used():
    async def scenario(layer):
        await layer.group_add("room", "hub")
        await layer.group_send("room", {})
        await layer.group_send("nobody", {})
        await layer.receive("hub")
        await layer.group_discard("room", "hub")
        await layer.group_discard("never", "hub")

    asyncio.run(scenario(layer := LocalLayer(capacity=1)))
    assert vars(layer) == vars(LocalLayer(capacity=1))
