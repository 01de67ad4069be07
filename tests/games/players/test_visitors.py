from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.players import visitors
from tests.games.people import friends


@pytest.mark.parametrize(
    "damage",
    [
        lambda session: {"expire_date": timezone.now() - timedelta(seconds=1)},
        lambda session: {"session_data": "x" + session.session_data},
    ],
    ids=["expired", "damaged"],
)
def test_a_socket_knows_a_player_only_by_a_sound_session(damage):
    _, black, _ = friends()
    key = black.session.session_key
    assert visitors.from_cookie(key).device_id == black.session["device"]
    Session.objects.filter(pk=key).update(**damage(Session.objects.get(pk=key)))
    assert visitors.from_cookie(key) == visitors.Visitor()
