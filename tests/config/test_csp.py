import pytest

PLAIN = (
    "base-uri 'none'; child-src 'self'; connect-src 'self'; default-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'; frame-src 'none'; img-src 'self' data:; "
    "manifest-src 'self'; script-src 'self'; style-src 'self'"
)


def policy(client, host, **headers):
    response = client.get("/favicon.ico", headers={"Host": host, **headers})
    assert "Content-Security-Policy-Report-Only" not in response
    return dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))


@pytest.mark.parametrize("host", ["dara.example.org", "192.168.1.20:8000", "Kano-Laptop.local.:81"])
def test_the_socket_of_whichever_host_was_asked_is_allowed(client, host):
    sources = policy(client, host)["connect-src"].split()
    assert sorted(sources) == ["'self'", f"ws://{host}", f"wss://{host}"]


def test_the_public_socket_is_allowed_behind_a_proxy_that_rewrites_the_host(client, settings):
    settings.DARA_URL = "https://dara.example.org:8443"
    assert "wss://dara.example.org:8443" in policy(client, "127.0.0.1:8000")["connect-src"].split()


def test_a_forwarded_host_is_not_believed(client):
    assert "other" not in str(policy(client, "dara.test", **{"X-Forwarded-Host": "other.test"}))


@pytest.mark.parametrize(
    "host",
    [
        "a.test; script-src *",
        "a.test *",
        "a.test,b.test",
        "*.test",
        "a.test:*",
        "a.test\n",
        "[::1]",
    ],
)
def test_a_host_that_a_policy_cannot_name_adds_nothing(client, host):
    found = policy(client, host)
    assert "; ".join(f"{name} {found[name]}" for name in sorted(found)) == PLAIN


def test_a_host_that_is_not_ours_adds_nothing(client, settings):
    settings.ALLOWED_HOSTS = ["dara.example.org"]
    assert policy(client, "other.test")["connect-src"] == "'self'"
