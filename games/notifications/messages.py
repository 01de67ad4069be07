"""The events that are notified, and the text of each notification."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from engine.rules import Side
from engine.rules.notation import read_position
from games.models import Game
from games.presenters.audience import Audience
from games.presenters.seats import isolated, name_of
from games.presenters.status import describe_last_turn, present_status
from games.presenters.times import format_span

_DEFAULT_TTL = timedelta(days=7)  # A push service keeps a message this long for an offline device.
_MIN_TTL = timedelta(minutes=1)


class Event(StrEnum):
    """The events that are notified. Each value is stored as a `Job.kind`."""

    JOINED = "push-joined"
    NEXT_GAME = "push-next"
    TURN = "push-turn"
    OFFER = "push-offer"
    LOW_TIME = "push-hurry"
    END = "push-end"


@dataclass(frozen=True)
class Notification:
    """The payload that the service worker shows. It replaces an earlier one with the same `tag`."""

    title: str
    body: str
    url: str
    tag: str
    lang: str


def build_notification(event: Event, game: Game, side: Side, now: datetime) -> Notification | None:
    """Write the notification in the active language, or return None if its offer has gone."""
    name = isolated(name_of(game, side.other))
    status = present_status(game, read_position(game.position), Audience((side,), get_language()))
    left = (
        format_span("left", game.clock.remaining_ms(side, now)) if game.days and game.clock else ""
    )
    offers = {
        "draw": _("{name} offers a draw"),
        "takeback": _("{name} asks for a takeback"),
        "rematch": _("{name} offers another match")
        if game.match_target
        else _("{name} offers a rematch"),
    }
    offered = [words for kind, words in offers.items() if game.offers.get(kind) == str(side.other)]
    match event:
        case Event.JOINED:
            title, body = _("{name} has joined your game"), status.title
        case Event.NEXT_GAME:
            title, body = _("Your next game against {name} has begun"), status.title
        case Event.TURN:
            # This notification replaces the offer's, so it repeats the offer.
            title = offered[0] if offered else _("Your turn against {name}")
            body = f"{describe_last_turn(game)} {left}"
        case Event.LOW_TIME:
            title, body = _("Time is running out against {name}"), left
        case Event.END:
            title, body = _("Your game against {name} is over"), f"{status.title} · {status.detail}"
            if game.match_winner is not None:
                title = _("Your match against {name} is over")
        case Event.OFFER:
            if not offered:
                return None
            title, body = offered[0], _("Open the game to answer.")
            if game.result:  # This notification replaces the ending's, so it repeats the result.
                body = f"{status.title} · {status.detail} {body}"
    url = game.get_absolute_url()
    return Notification(title.format(name=name), body.strip(), url, game.id, get_language())


def time_to_live(game: Game, now: datetime) -> timedelta:
    """Return how long the push service may keep a message: until any running clock expires."""
    return max(game.flag_at - now, _MIN_TTL) if game.flag_at else _DEFAULT_TTL
