import threading

import pytest

from games.views import errors
from tests.games.people import Visitor

PUBLIC = "https://dara.example.org"


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setattr(errors, "_first_mismatch", threading.Lock())
    return Visitor(enforce_csrf_checks=True, headers={"Host": "dara.example.org"})


def start_game(browser, origin, token=None):
    fields = {"opponent": "novice", "csrfmiddlewaretoken": token or ""}
    return browser.post("/new", fields, headers={"Origin": origin})


def test_a_proxy_that_hides_the_address_is_logged_once_with_its_remedy(browser, caplog):
    token = browser.get("/").cookies["csrftoken"].value
    for _ in range(2):
        page = start_game(browser, PUBLIC, token)
        assert page.status_code == 403
        assert "tell whoever runs the site" in page.text
        assert "cookies" not in page.text
    [line] = caplog.messages
    assert f"from {PUBLIC} was refused, because it reached this site as http://dara.example" in line
    assert "set DARA_URL" in line


def test_another_sites_form_is_refused_and_is_no_news(browser, caplog):
    assert start_game(browser, "https://elsewhere.example").status_code == 403
    assert caplog.messages == []


def test_cookies_are_blamed_only_when_there_is_none(browser):
    assert "Allow cookies" in start_game(browser, "http://dara.example.org").text
    browser.get("/")
    page = start_game(browser, "http://dara.example.org", "a" * 32)
    assert "out of date" in page.text
    assert "cookies" not in page.text
