"""The tournaments in a browser's session. Every open page goes to a game when it begins."""

from django.contrib.sessions.backends.base import SessionBase

_KEY = "tournament"
_MOST = 3  # Each one costs every page a socket.


def calls_of(session: SessionBase) -> list[str]:
    return str(session.get(_KEY, "")).split()


def note(session: SessionBase, *, begins: str = "", ends: str = "") -> None:
    before = calls_of(session)
    after = [each for each in dict.fromkeys([*before, begins]) if each and each != ends]
    if after != before:
        session[_KEY] = " ".join(after[-_MOST:])
