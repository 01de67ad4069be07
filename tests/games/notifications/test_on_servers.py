"""The real push sender, in a site's own process and in a worker."""

from contextlib import ExitStack

import pytest

from tests.harness import services
from tests.harness.client import friends
from tests.harness.processes import Site, Worker, run_dara
from tests.harness.push_service import HANG, PushService

pytestmark = pytest.mark.slow


@pytest.fixture
def service():
    with PushService() as service:
        yield service


def test_queued_notifications_and_the_key_outlast_a_kill_and_a_restore(tmp_path, service):
    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        folder.mkdir()
    mailbox = service.mailbox((503, {"Retry-After": "5"}))
    with Site(first, DARA_PUSH_HOSTS=service.url) as site:
        game, black, white = friends(site, clock="3d")
        assert white.post("/devices/push", **mailbox.fields).status == 200
        black.act(game, "move", move="c3")
        mailbox.await_pushes(1)
    assert run_dara(first, "backup", tmp_path / "site.dara").returncode == 0
    assert run_dara(second, "restore", tmp_path / "site.dara").returncode == 0
    with Site(second, DARA_PUSH_HOSTS=service.url):
        before, after = mailbox.await_pushes(2)
    assert (after.note["title"], after.signed_by) == ("Your turn against Guest", before.signed_by)


def test_two_webs_and_two_workers_tell_once_whoever_is_not_looking(tmp_path, service):
    with ExitStack() as stack:
        redis, postgres = map(
            stack.enter_context, (services.redis(tmp_path), services.postgresql(tmp_path))
        )
        settings = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "DARA_PUSH_HOSTS": service.url,
        }
        assert run_dara(tmp_path, "migrate", **settings).returncode == 0
        webs = [stack.enter_context(Site(tmp_path, **settings)) for _ in range(2)]
        workers = [stack.enter_context(Worker(tmp_path, name, **settings)) for name in "ab"]
        stuck, mailbox, witness = service.mailbox(HANG), service.mailbox(), service.mailbox()

        def tell(box):
            """Wait for a push from another game. By then every earlier job has been handled."""
            other, mover, reader = friends(webs[0])
            reader.post("/devices/push", **box.fields)
            count = len(box.pushes)
            mover.act(other, "move", move="c3")
            box.await_pushes(count + 1)

        tell(stuck)
        game, black, white = friends(webs[0], clock="1d", match="3")
        white.url = webs[1].url
        white.post("/devices/push", **mailbox.fields)
        with white.socket(game) as page, black.socket(game) as other_page:
            other_page.await_text('id="here-white" class="presence here"')
            black.act(game, "move", move="c3")
            tell(witness)
            assert mailbox.pushes == []
            assert page.act("move", move="d3", version=1)[0] == 200
            page.connection.send('{"action": "ping", "hidden": 1}')
            black.act(game, "move", move="a1")
            mailbox.await_pushes(1)
            tell(witness)
            for count, action in enumerate(("resign", "concede"), 2):
                black.act(game, action)
                mailbox.await_pushes(count)
        assert [push.note["body"] for push in mailbox.pushes] == [
            "Black drops on a1. 24 hours left",
            "You won! · Black resigned.",
            "You won the match! · Black gave up the match.",
        ]
        assert all("Traceback" not in each.output() for each in (*webs, *workers))
