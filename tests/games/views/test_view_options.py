import pytest
from django.db import OperationalError

from games.players import visitors
from tests.games.people import Visitor

PAGE, PARTIAL, JSON = "<!DOCTYPE", '<p data-ack="" data-status="503">', '{"error": "Reconnecting'


@pytest.mark.parametrize(
    ("path", "beginning"),
    [
        ("/g/abc", PAGE),
        ("/no/such/page.json", PAGE),
        ("/learn/act", PAGE),
        ("/g/abc/act", PARTIAL),
        ("/g/abc/board", PARTIAL),
        ("/learn/drop/answer", PARTIAL),
        ("/games/list", PARTIAL),
        ("/g/abc/state.json", JSON),
        ("/devices/push", JSON),
    ],
)
def test_an_outage_is_told_in_the_form_that_the_view_declares(monkeypatch, path, beginning):
    def fail(request):
        raise OperationalError

    monkeypatch.setattr(visitors, "identify", fail)
    response = Visitor().get(path)
    assert response.status_code == 503
    assert response.text.startswith(beginning)
