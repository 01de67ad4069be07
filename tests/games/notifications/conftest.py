import asyncio

import pytest

from games.notifications import outbox, push_sender, web_push
from tests.harness.push_service import PushService


class Notifier:
    """Runs the push sender one sweep at a time, against a fake push service."""

    def __init__(self, service, time):
        self.service, self.time = service, time

    def subscribe(self, visitor, *answers, language="en"):
        mailbox = self.service.mailbox(*answers)
        response = visitor.post(
            "/devices/push", mailbox.fields, headers={"accept-language": language}
        )
        assert response.status_code == 200, response.text
        return mailbox

    def after(self, seconds=3):
        self.time.passes(seconds)
        for push in push_sender.sweep():
            outbox.record_reply(push, asyncio.run(web_push.send(push)))


@pytest.fixture
def notifier(settings, time):
    with PushService() as service:
        settings.DARA_PUSH_HOSTS = (service.url,)
        yield Notifier(service, time)
