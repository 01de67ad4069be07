"""Records who has a game open. Presence expires by itself, and changes no game's revision."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.rules import Side
from games.models import Game, Heartbeat, Presence
from games.storage import rows, steady_time
from games.storage.outage import skip_if_locked

WATCHER = "watcher"
RENEWAL = timedelta(seconds=8)
LIFETIME = timedelta(seconds=20)
CLAIM_AFTER = timedelta(minutes=1)

_ROLES = {side: str(side) for side in Side}
# Extra roles that count a side's hidden pages. Those pages count under the side's own role too.
HIDDEN_ROLES = {"black": "b-away", "white": "w-away"}
_WITHOUT_SOCKET = "http"
_AT_DEVICE = "device"
_KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Attendance:
    """Who is at a game. `long_gone` holds the sides absent long enough for a claim."""

    here: frozenset[Side] = frozenset()
    long_gone: frozenset[Side] = frozenset()
    watchers: int = 0
    idle: frozenset[Side] = frozenset()  # Present, but with no visible page.


def role_in(game: Game, player_id: int | None) -> str:
    sides = game.sides_of(player_id)
    return str(sides[0]) if sides else WATCHER


def record(
    source: str,
    counts: Mapping[tuple[str, str], int],
    departures: Mapping[tuple[str, str], datetime] = {},
) -> None:
    """Store socket counts and departure times, keyed by game and role. Zero marks a departure."""
    now = steady_time.now()
    Presence.objects.bulk_create(
        [
            Presence(
                game_id=game_id,
                source=source,
                role=role,
                count=count,
                seen_at=departures.get((game_id, role), now),
            )
            for (game_id, role), count in sorted(counts.items())
        ],
        update_conflicts=True,
        unique_fields=["game", "source", "role"],
        update_fields=["count", "seen_at"],
    )


def record_request(game: Game, player_id: int | None, is_hidden: bool = False) -> None:
    """Record a player as present when their browser polls or posts without a socket."""
    if game.tracks_presence and game.sides_of(player_id):
        role = role_in(game, player_id)
        record(_WITHOUT_SOCKET, {(game.id, role): 1, (game.id, HIDDEN_ROLES[role]): int(is_hidden)})


def record_arrival(game: Game, player_id: int | None) -> None:
    """Note that White has looked at a tournament game, and so wins if Black never moves."""
    if (
        game.has_first_move_deadline
        and not (game.ply or game.result)
        and player_id == game.white_id
    ):
        record_request(game, player_id)


def has_come(game: Game, side: Side) -> bool:
    """Return whether that side has had the game open in the last hour."""
    return Presence.objects.filter(game=game, role=str(side)).exists()


def is_looking(game_id: str, side: Side, since: datetime) -> bool:
    """Return whether a side has a visible page. An HTTP request counts only if after `since`."""
    seen = Presence.objects.filter(game=game_id, seen_at__gt=steady_time.now() - LIFETIME)
    counts: Counter[str] = Counter()
    for role, count in seen.exclude(source=_WITHOUT_SOCKET, seen_at__lt=since).values_list(
        "role", "count"
    ):
        counts[role] += count
    return counts[str(side)] > counts[HIDDEN_ROLES[str(side)]]


def record_at_device(game_id: str) -> None:
    """Record that a one-device game's page is open at this moment."""
    record(_AT_DEVICE, {(game_id, _AT_DEVICE): 0})


def last_at_device(game: Game) -> datetime:
    seen = Presence.objects.filter(game=game, source=_AT_DEVICE).values_list("seen_at", flat=True)
    return max([game.updated_at, *seen, *Heartbeat.objects.values_list("recovered_at", flat=True)])


def renew(source: str) -> None:
    now = steady_time.now()
    Presence.objects.filter(source=source, count__gt=0).update(seen_at=now)
    with skip_if_locked():
        Presence.objects.filter(seen_at__lt=now - _KEPT_FOR).delete()


def attendance_at(game: Game) -> Attendance:
    return attendances([game])[game.id] if game.tracks_presence else Attendance()


def attendances(games: Iterable[Game]) -> dict[str, Attendance]:
    by_id = {game.id: game for game in games}
    if not by_id:
        return {}
    now = steady_time.now()
    heartbeats = rows.select(Heartbeat, ("recovered_at",), "id = 1", [])
    recovered_at = heartbeats[0][0] if heartbeats else now
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    last_seen: dict[tuple[str, str], datetime] = {}
    columns = ("game_id", "role", "count", "seen_at")
    for game_id, role, count, seen_at in rows.select_among(Presence, columns, "game_id", by_id):
        if now - seen_at < LIFETIME:
            counts[game_id][role] += count
        # A row that was never closed may have stayed true until its next renewal was due.
        until = seen_at + RENEWAL if count else seen_at
        last_seen[game_id, role] = max(until, last_seen.get((game_id, role), until))

    def attendance(game: Game) -> Attendance:
        here = frozenset(side for side, role in _ROLES.items() if counts[game.id][role])
        long_gone = frozenset(
            side
            for side in _ROLES.keys() - here
            if now - max(last_seen.get((game.id, str(side)), game.created_at), recovered_at)
            >= CLAIM_AFTER
        )
        count = counts[game.id]
        idle = frozenset(
            side for side in here if count[str(side)] <= count[HIDDEN_ROLES[str(side)]]
        )
        return Attendance(here, long_gone, count[WATCHER], idle)

    return {game_id: attendance(game) for game_id, game in by_id.items()}
