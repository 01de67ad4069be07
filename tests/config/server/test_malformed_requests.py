"""Malformed requests, sent as raw bytes to real servers, are refused by name and cause no 500."""

import http.client
import json
from html import unescape

import pytest

from tests.harness.client import Person

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
MULTIPART = "multipart/form-data; boundary=b"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
BAD_COOKIE = r'sessionid="0123456789\000"'
NUL, SURROGATE = "cannot be stored: U+0000", "cannot be stored: U+D800"


@pytest.fixture
def me(either_site):
    person = Person(either_site)
    person.game = person.new_game("friend", colour="black")
    logged = len(either_site.output())
    yield person
    assert "Traceback" not in either_site.output()[logged:]


def send(me, path, headers, body=None):
    cookies = "; ".join(f"{name}={value}" for name, value in me.cookies.items())
    headers = {"Cookie": cookies, "X-CSRFToken": me.cookies["csrftoken"], **headers}
    connection = http.client.HTTPConnection(me.url.removeprefix("http://"), timeout=60)
    connection.request("POST" if body else "GET", path.replace("ID", me.game), body, headers)
    response = connection.getresponse()
    response.text = unescape(response.read().decode())
    connection.close()
    return response


def part(name, value, more=""):
    return f'--b\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n{value}\r\n--b--\r\n'


def typed(content_type):
    return {"Content-Type": content_type}


MISTAKES = [
    ("/g/ID", {"Host": "[:.]"}, None, 400, "Host header"),
    ("/g/ID", {"Host": "a:" + "9" * 4000}, None, 400, "Host header"),
    ("/g/ID", {"Host": "a" * 4000}, None, 400, "Host header"),
    ("/g/ID", {"Host": "a b"}, None, 400, "another address"),
    ("/g/ID", typed("text/plain; a*=bad'x'%ff"), None, 400, "Content-Type header"),
    ("/g/ID/state.json", typed("a/b; a*0=x; a*=y"), None, 400, "Content-Type header"),
    ("/g/ID/act", typed("a/b; charset*=utf-8''%00"), "a", 422, "Content-Type header"),
    ("/language", {"Accept": "*/*, a/b; q*=bad'x'%ff"}, None, 400, "Accept header"),
    ("/", {"X-Forwarded-For": "\xff"}, None, 400, "X-Forwarded-For header"),
    ("/", {"User-Agent": "a\0"}, None, 400, ""),
    ("/g/ID", {"Cookie": BAD_COOKIE}, None, 400, "cookie was damaged"),
    ("/g/ID%00", {}, None, 404, NUL),
    ("/g/%ed%a0%80", {}, None, 404, "no page"),
    ("/analysis?game=%00", {}, None, 422, NUL),
    ("/play/friend?nickname=%ed%a0%80", {}, None, 422, SURROGATE),
    ("/rules/?" + "a&" * 1001, {}, None, 400, "1,000 fields"),
    ("/new", FORM, "opponent=friend&nickname=a%00", 422, NUL),
    ("/new", FORM, "opponent=friend&nickname=%ED%A0%80", 422, SURROGATE),
    ("/new", FORM, "a=" + "b" * 1_100_000, 400, "at most 1 MB"),
    ("/continue", typed(MULTIPART), part("token", "\0"), 422, NUL),
    ("/continue", typed(f"{MULTIPART}; charset=utf-7"), part("token", "+2AA-"), 400, "UTF-8"),
    ("/continue", typed(f"{MULTIPART}; charset=hex"), part("token", "ff"), 400, "UTF-8"),
    ("/import", typed("multipart/form-data"), "a", 400, "form is malformed"),
    ("/import", typed(MULTIPART), part("file", "c3", "; a*0=x; a*=y"), 400, "form is malformed"),
    ("/import", typed(MULTIPART), part("file", "c3 {\0}", '; filename="a"'), 422, "not plain text"),
    ("/import", FORM, "record=c3+{%00}", 422, "not plain text"),
    ("/g/ID/act", typed("application/json"), r'{"action": "\ud800"}', 422, SURROGATE),
    ("/ws/g/ID", {**UPGRADE, "Cookie": BAD_COOKIE}, None, 403, ""),
    ("/ws/g/ID", {**UPGRADE, "Host": "[:.]"}, None, 403, ""),
    ("/ws/g/ID?pings%00", UPGRADE, None, 403, ""),
    ("/ws/g/ID%00", UPGRADE, None, 403, ""),
    ("/ws/g/ID", {**UPGRADE, "Sec-WebSocket-Protocol": "\xff"}, None, 400, "Protocol header"),
]


@pytest.mark.parametrize(
    ("path", "headers", "body", "status", "cause"), MISTAKES, ids=range(len(MISTAKES))
)
def test_a_mistake_is_refused_by_name(me, path, headers, body, status, cause):
    response = send(me, path, headers, body)
    assert response.status == status
    assert cause in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "[::1]:8000"},
        typed("text/plain; a*=utf-8''%c3%a9"),
        {"Accept": "text/html;q=0.9,*/*;q=0.8"},
        {"Cookie": r'other="\000"; django_language="\000"; csrftoken="\000"'},
        {"Daphne-Root-Path": "/elsewhere\xff"},
    ],
)
def test_what_is_only_unusual_is_served(me, headers):
    response = send(me, "/g/ID", headers)
    assert response.status == 200
    assert "/elsewhere" not in response.text


def test_a_browser_gets_past_a_damaged_cookie_by_reloading(me):
    next(cookie for cookie in me.jar if cookie.name == "sessionid").value = r'"0123456789\000"'
    assert [me.get("/").status, me.get("/").status] == [400, 200]
    assert me.state(me.new_game("local"))["you"] == "both"


def test_a_sound_cookie_is_not_deleted_for_a_damaged_one_of_the_same_name(me):
    response = send(me, "/", {"Cookie": f"sessionid={me.cookies['sessionid']}; {BAD_COOKIE}"})
    assert "clear this site’s cookies" in response.text
    assert "sessionid" not in response.getheader("Set-Cookie", "")


def test_a_socket_refuses_such_text_and_stays_open(me):
    with me.socket(me.game) as socket:
        for text, cause in (("\0", NUL), ("\ud800", SURROGATE)):
            status, words = socket.send_raw(json.dumps({"action": "move", "move": text}))
            assert (status, cause in words) == (422, True)
        assert socket.act("sync")[0] == 200
