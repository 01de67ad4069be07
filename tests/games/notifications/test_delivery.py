"""Which endpoints are accepted, and how each reply from a push service is handled."""

import time as system_time

import pytest
from django.utils.http import http_date

from games.models import Job, Player
from games.notifications import outbox, web_push
from games.notifications.endpoints import service_of
from games.notifications.models import LostSubscription, Subscription
from tests.games.people import Visitor, friends
from tests.harness.push_service import HANG, Mailbox


def enqueued(notifier, *answers):
    game, black, white = friends()
    mailbox = notifier.subscribe(white, *answers)
    black.play(game, "c3")
    notifier.after()
    return game, black, mailbox


# These are only validated as text. Nothing connects to them.
@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://fcm.googleapis.com:443/wp/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Bb%3d",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert endpoint.startswith(service_of(endpoint))


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test/fcm.googleapis.com/",
        "https://example.test#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 2000,
        "http://127.0.0.1:9001/a",
        "https://127.0.0.1:9000/a",
    ],
)
def test_any_other_endpoint_is_refused_and_nothing_is_stored(settings, endpoint):
    settings.DARA_PUSH_HOSTS = ("http://127.0.0.1:9000",)
    response = Visitor().post("/devices/push", Mailbox(endpoint).fields)
    assert (response.status_code, Player.objects.count()) == (422, 0)
    assert "push service" in response.json()["error"]


@pytest.mark.parametrize("wrong", [{"auth": ""}, {"auth": "é"}, {"p256dh": "B" + "A" * 86}])
def test_keys_that_could_not_be_used_are_refused(notifier, wrong):
    response = Visitor().post("/devices/push", {**notifier.service.mailbox().fields, **wrong})
    assert response.status_code == 422
    assert "two keys" in response.json()["error"]


def test_a_service_that_is_no_longer_allowed_gets_nothing(notifier, settings):
    _, _, mailbox = enqueued(notifier, 500)
    settings.DARA_PUSH_HOSTS = ()
    notifier.after()
    assert (len(mailbox.pushes), Job.objects.count()) == (1, 0)


def test_failures_and_silence_are_tried_again_ever_later(notifier, monkeypatch):
    monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", 1)
    _, _, mailbox = enqueued(notifier, 406, HANG, 429)
    for tries, rest in enumerate((2, 8, 32), 1):
        notifier.after(rest - 1)
        assert len(mailbox.await_pushes(tries)) == tries
        notifier.after(1)
    assert (len(mailbox.await_pushes(4)), Job.objects.count()) == (4, 0)


def test_a_service_that_always_fails_is_given_up_and_the_subscription_stays(notifier):
    _, _, mailbox = enqueued(notifier, *[503] * 20)
    for _ in range(12):
        notifier.time.skips(12 * 60 * 60)
        notifier.after()
    assert len(mailbox.pushes) == outbox.MAX_ATTEMPTS
    assert (Job.objects.count(), Subscription.objects.count()) == (0, 1)


@pytest.mark.parametrize("form", [str, lambda seconds: http_date(system_time.time() + seconds)])
def test_retry_after_holds_for_later_news_too(notifier, form):
    game, black, mailbox = enqueued(notifier, (429, {"Retry-After": form(600)}))
    black.act(game, "takeback")
    notifier.after(500)
    assert len(mailbox.pushes) == 1
    notifier.after(101)
    assert len(mailbox.pushes) == 3


@pytest.mark.parametrize("mend", ["subscribe", "/devices/push/off", "/devices/forget"])
def test_a_device_that_its_service_dropped_is_asked_to_subscribe_again(notifier, mend):
    game, black, white = friends()
    notifier.subscribe(white, 410)
    black.play(game, "c3")
    notifier.after()
    assert [each.get("/devices/push").json()["lost"] for each in (black, white)] == [False, True]
    assert "Turn notifications off" in white.get("/devices").text
    if mend == "subscribe":
        notifier.subscribe(white)
    else:
        white.post(mend)
    assert not LostSubscription.objects.exists()


def test_a_token_is_reused_for_an_hour_and_replaced_before_it_expires(notifier, monkeypatch):
    game, black, white = friends()
    mailbox, began = notifier.subscribe(white), system_time.time()
    for hours, moves in ((0, ("c3", "d3")), (1, ("a1", "a2")), (11, ("f5", "f4"))):
        monkeypatch.setattr(system_time, "time", lambda hours=hours: began + hours * 3600)
        black.play(game, moves[0])
        notifier.after()
        white.play(game, moves[1])
        notifier.time.passes(1)
    first, second, third = (push.headers["Authorization"] for push in mailbox.pushes)
    assert first == second != third


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (403, 1), (307, 1), (302, 1)])
def test_a_final_answer_is_final_and_no_redirect_is_followed(notifier, status, kept):
    elsewhere = notifier.service.mailbox()
    _, _, mailbox = enqueued(notifier, (status, {"Location": elsewhere.fields["endpoint"]}))
    assert (len(mailbox.pushes), elsewhere.pushes) == (1, [])
    assert (Job.objects.count(), Subscription.objects.count()) == (0, kept)
