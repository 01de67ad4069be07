"""The buttons under the status, and the offers that wait for an answer."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from engine.rules import Side
from engine.rules.notation import read_position
from games import wording
from games.access import ladder
from games.models import Game, Kind
from games.presenters.audience import Audience
from games.storage.presence import Attendance


@dataclass(frozen=True)
class Button:
    """Sends `action`, opens `href`, or starts a game against `level`."""

    label: str
    action: str = ""
    offer: str = ""
    href: str = ""
    level: str = ""
    key: str = ""
    primary: bool = False
    enabled: bool = True
    submits: bool = False  # The form around it sends `action`.


@dataclass(frozen=True)
class Notice:
    text: str
    buttons: tuple[Button, ...]
    asks_you: bool = False


@dataclass(frozen=True)
class Controls:
    main: tuple[Button, ...]
    notices: tuple[Notice, ...]
    minor: tuple[Button, ...]


def present_controls(game: Game, audience: Audience) -> Controls:
    controls = _for_playing(game, audience)
    if not game.can_be_studied:
        return controls
    review = Button(_("Review"), href=reverse("review", args=[game.id]), primary=game.is_imported)
    analyse = Button(_("Analyse"), href=reverse("game-analysis", args=[game.id]))
    first, *rest = controls.main
    buttons = (first, review, *rest) if audience.sides else (review, *controls.main)
    # A phone has room for three in a row.
    return Controls(buttons[:3], controls.notices, (*buttons[3:], *controls.minor, analyse))


def _for_playing(game: Game, audience: Audience) -> Controls:
    if game.is_imported:
        return Controls((Button(_("Import a game"), href=reverse("import")),), (), ())
    if not audience.sides:
        play = Button(_("Play Dara"), href=reverse("home"), key="N")
        return Controls((*_rematch_link(game), play), (), ())
    if game.has_two_people:
        side = audience.sides[0]
        notices = tuple(_offer(kind, by == str(side)) for kind, by in sorted(game.offers.items()))
        return Controls(_with_a_friend(game, side), (*notices, *_declined(game, side)), ())
    resign = () if game.result else (Button(_("Resign"), "resign"),)
    return Controls(_on_this_device(game, audience), (), resign)


def claim_notice(game: Game, attendance: Attendance, audience: Audience) -> Notice | None:
    side = audience.side
    if side is None or not game.runs_clock_of(side.other) or side.other not in attendance.long_gone:
        return None
    claim = Button(_("Claim the win"), "claim", primary=True)
    return Notice(_("Your opponent has left."), (claim,), asks_you=True)


def _on_this_device(game: Game, audience: Audience) -> tuple[Button, ...]:
    if game.was_over_at_start:
        return (_new_game(game),)
    can_undo = game.ended_on_turn_of(audience.sides)
    can_undo |= any(_has_moved(game, side) for side in audience.sides)
    rest = (Button(_("Undo"), "undo", key="U", enabled=can_undo), _new_game(game))
    if game.result:
        next_level = ladder.level_opened_by(game)
        again = _rematch_link(game) or (Button(_("Play again"), "rematch", primary=not next_level),)
        if next_level:
            label = _("Play {level}").format(level=wording.LEVELS[next_level])
            again = (Button(label, level=next_level, primary=True), *again)
        # One stray tap on Undo would take a win off the player's record.
        return (*again, _new_game(game)) if game.result == audience.you else (*again, *rest)
    if game.kind != Kind.COMPUTER:
        return rest
    if game.engine_failed and game.computer_to_move:
        return (Button(_("Try again"), "retry", primary=True), *rest)
    hint = Button(_("Hint"), "hint", key="H", primary=True, enabled=not game.computer_to_move)
    return (hint, *rest)


def _with_a_friend(game: Game, side: Side) -> tuple[Button, ...]:
    """When both want a draw or a rematch, the second press accepts."""
    mine = {kind for kind, by in game.offers.items() if by == str(side)}
    if game.result:
        if game.rematch_id or not game.allows_rematch:
            return (*_rematch_link(game), _new_game(game))
        rematch = Button(_("Rematch"), "rematch", primary=True, enabled=not mine)
        return (rematch, _new_game(game))
    if game.waiting:
        return (Button(_("Cancel the invitation"), "abort"),)
    may_take_back = "takeback" not in game.offers and _has_moved(game, side)
    return (
        Button(_("Takeback"), "takeback", enabled=may_take_back and game.allows_takebacks),
        Button(_("Offer draw"), "draw", enabled=game.both_have_moved and "draw" not in mine),
        Button(_("Resign"), "resign") if game.both_have_moved else Button(_("Abort"), "abort"),
    )


def _has_moved(game: Game, side: Side) -> bool:
    return game.both_have_moved or (game.ply == 1 and read_position(game.start).turn is side)


def _new_game(game: Game) -> Button:
    choices = {
        "rules": game.rule_set.as_chosen(),
        "opponent": game.level,
        "colour": game.chosen_colour,
        "clock": game.time_control,
    }
    query = urlencode({name: value for name, value in choices.items() if value})
    href = f"{reverse('setup', args=[game.kind])}?{query}"
    return Button(_("New game"), href=href, key="N")


def _rematch_link(game: Game) -> tuple[Button, ...]:
    if not game.rematch_id:
        return ()
    return (Button(_("Next game"), href=reverse("game", args=[game.rematch_id]), primary=True),)


def _declined(game: Game, side: Side) -> tuple[Notice, ...]:
    kind, _space, asker = game.declined.partition(" ")
    if asker != str(side):
        return ()
    texts = {
        "draw": _("Your opponent declined the draw."),
        "takeback": _("Your opponent declined the takeback."),
        "rematch": _("Your opponent declined the rematch."),
    }
    return (Notice(texts[kind], ()),)


def _offer(kind: str, is_mine: bool) -> Notice:
    if is_mine:
        sent = {
            "draw": _("You offered a draw."),
            "takeback": _("You asked for a takeback."),
            "rematch": _("You offered a rematch."),
        }
        return Notice(sent[kind], (Button(_("Withdraw"), "cancel", offer=kind),))
    received = {
        "draw": _("Your opponent offers a draw."),
        "takeback": _("Your opponent asks for a takeback."),
        "rematch": _("Your opponent offers a rematch."),
    }
    answers = (Button(_("Accept"), kind, primary=True), Button(_("Decline"), "decline", offer=kind))
    return Notice(received[kind], answers, asks_you=True)
