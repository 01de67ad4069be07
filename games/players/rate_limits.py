"""Rate limits for each person and address. Each process counts in memory, so no check waits.

docs/hosts/limits.md states these figures.
"""

import ipaddress
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games import metrics
from games.exceptions import TooFast
from games.players.visitors import visitor_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# An address may do as much as this many people who are each at their own limit.
PEOPLE_PER_ADDRESS = 50

# About what the rows and indexes take in the database.
GAME_BYTES, MOVE_BYTES = 1000, 150

_DAY = 24 * 60 * 60


class RateKey(NamedTuple):
    """Whom a request is counted against."""

    address: str
    person: int | str | None  # A player, a stranger's CSRF cookie, or neither.

    @staticmethod
    def of(address: str, player_id: int | None, csrf_cookie: str | None) -> "RateKey":
        return RateKey(_network_of(address), player_id or (csrf_cookie or "")[:64] or None)

    @property
    def name(self) -> str:
        """The owner of this person's jobs in the job queue. It reveals no cookie or address."""
        if isinstance(self.person, int):
            return str(self.person)
        return salted_hmac(__name__, self.person or self.address).hexdigest()[:32]


class _Limit:
    def __init__(self, allowed: int, message: "StrOrPromise") -> None:
        self.allowed = allowed
        self.message = message
        self._counts: Counter[tuple[str, object]] = Counter()
        self._lock = threading.Lock()

    def _take(self, rate_key: RateKey, amount: int = 1) -> None:
        """Count `amount`, or raise `TooFast`.

        A refused request is not counted, so one person cannot use up a shared address's allowance.
        """
        allowances = self._allowances(rate_key)
        with self._lock:
            is_over = any(
                self._counts[key] + amount > allowed for key, allowed in allowances.items()
            )
            if is_over and settings.DARA_RATE_LIMITS:
                metrics.REFUSED.inc()
                raise TooFast(self.message)
            self._counts.update(dict.fromkeys(allowances, amount))

    def _give_back(self, rate_key: RateKey) -> None:
        with self._lock:
            for key in self._allowances(rate_key):
                self._counts[key] -= 1
                if self._counts[key] <= 0:
                    del self._counts[key]

    def _allowances(self, rate_key: RateKey) -> dict[tuple[str, object], int]:
        # Visitors with no player can change cookies at will, so they get a separate allowance.
        group = "players at" if isinstance(rate_key.person, int) else "strangers at"
        allowances: dict[tuple[str, object], int] = {
            (group, rate_key.address): self.allowed * self._people_per_address()
        }
        if rate_key.person is not None:
            allowances["person", rate_key.person] = self.allowed
        return allowances

    def _people_per_address(self) -> int:
        return PEOPLE_PER_ADDRESS


class Rate(_Limit):
    """A limit per period. All counts are reset together, which bounds their memory."""

    def __init__(
        self, allowed: int, seconds: int, message: "StrOrPromise", *, daily: "Rate | None" = None
    ) -> None:
        super().__init__(allowed, message)
        self.daily = daily
        self.seconds = seconds
        self._period_ends = 0.0

    def consume(self, rate_key: RateKey, amount: int = 1) -> None:
        """Count `amount` against the key, or raise `TooFast`."""
        if (now := time.monotonic()) >= self._period_ends:
            self._period_ends, self._counts = now + self.seconds, Counter()
        self._take(rate_key, amount)
        if self.daily:
            self.daily.consume(rate_key, amount)

    def refund(self, rate_key: RateKey) -> None:
        """Undo one `consume`. A limit on failures is consumed first, and refunded on success."""
        self._give_back(rate_key)


class Storage(Rate):
    """A limit on bytes per day. Few people come near it, so an address gets only ten times it."""

    def __init__(self, allowed: int, message: "StrOrPromise") -> None:
        super().__init__(allowed, _DAY, message)

    def _people_per_address(self) -> int:
        return 10


class Quota(_Limit):
    """A limit on how many are held at the same time."""

    @contextmanager
    def held_by(self, rate_key: RateKey) -> Iterator[None]:
        self._take(rate_key)
        try:
            yield
        finally:
            self._give_back(rate_key)


_TOO_FAST = _("That is too fast. Wait a few seconds and try again.")
_ENOUGH_FOR_TODAY = _(
    "That is more than the site stores for one person or network in a day. Try again tomorrow."
)

# A rate for a minute alone would still let one visitor fill the disk.
IMPORTED_BYTES = Storage(5_000_000, _ENOUGH_FOR_TODAY)
SENT_BYTES = Storage(10_000_000, _ENOUGH_FOR_TODAY)
DAILY_GAMES = Rate(1000, _DAY, _ENOUGH_FOR_TODAY)
DAILY_REVIEWS = Rate(300, _DAY, _ENOUGH_FOR_TODAY)
DAILY_LINKS = Rate(200, _DAY, _ENOUGH_FOR_TODAY)
DAILY_TOURNAMENTS = Rate(200, _DAY, _ENOUGH_FOR_TODAY)

ACTIONS = Rate(200, 10, _TOO_FAST)
LESSON_MOVES = Rate(200, 10, _TOO_FAST)
CONNECTIONS = Rate(100, 10, _TOO_FAST)  # Opening a socket, or asking one for the whole state.
GAMES = Rate(
    60, 60, _("That is too many new games. Wait a minute and try again."), daily=DAILY_GAMES
)
SENT_GAMES = Rate(60, 60, GAMES.message)  # Games that were played offline, and then uploaded.
HINTS = Rate(60, 60, _("That is too many hints. Wait a minute and try again."))
ANALYSES = Rate(240, 60, _("That is too many positions. Wait a minute and try again."))
REVIEWS = Rate(
    30, 600, _("That is too many reviews. Wait ten minutes and try again."), daily=DAILY_REVIEWS
)
IMPORTS = Rate(30, 60, _("That is too many records. Wait a minute and try again."))
DEVICE_LINKS = Rate(
    20, 60, _("That is too many links. Wait a minute and try again."), daily=DAILY_LINKS
)
SUBSCRIPTIONS = Rate(60, 60, _TOO_FAST)
TOURNAMENTS = Rate(
    30,
    600,
    _("That is too many tournaments. Wait ten minutes and try again."),
    daily=DAILY_TOURNAMENTS,
)
WRONG_CODES = Rate(12, 600, _("That is too many wrong codes. Use the link, or wait ten minutes."))
DOWNLOADS = Rate(10, 60, _("That is too many downloads. Wait a minute and try again."))
SOCKETS = Quota(100, _("Too many of your games are open at once. Close some tabs."))

_COSTLY_ACTIONS = {"hint": HINTS, "retry": HINTS, "rematch": GAMES, "sync": CONNECTIONS}


def consume(request: HttpRequest, rate: Rate) -> None:
    """Count a request against a rate, or raise `TooFast`, which the middleware answers with 429."""
    rate.consume(rate_key_of(request))


def consume_for_action(rate_key: RateKey, name: object) -> None:
    """Count a costly action against its own rate. `ACTIONS` is consumed before it is read."""
    if isinstance(name, str) and (rate := _COSTLY_ACTIONS.get(name)):
        rate.consume(rate_key)


def rate_key_of(request: HttpRequest) -> RateKey:
    address = request.META.get("REMOTE_ADDR", "")
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return RateKey.of(address, visitor_of(request).player_id, cookie)


@lru_cache(maxsize=4096)
def _network_of(address: str) -> str:
    """Return the address to count against: the /64 for IPv6, since a subscriber has all of it."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
