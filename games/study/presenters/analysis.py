"""The analysis board at one position, and the engine's lines there."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.review import Opinion
from engine.rules import PASS, Game, Side
from games import wording
from games.presenters import markup
from games.presenters.board import present_board
from games.presenters.markup import render
from games.presenters.seats import Seat
from games.presenters.status import Status, advice_for
from games.study.presenters.chances import describe_chances, percent
from games.study.presenters.frames import present_frame

SHOWN_PLIES = 8


def board_parts(game: Game) -> dict[str, SafeString]:
    board = present_board(
        game.position,
        game.rules,
        idle="game-over" if game.outcome else "must-pass" if _must_pass(game) else "",
        last_move=game.moves[-1] if game.moves else None,
        version=len(game.moves),
    )
    return {
        "board": markup.board(board),
        "status": render("status", status=_status(game)),
        **{str(side): render("seat", seat=_seat(game, side)) for side in Side},
    }


def present_stop(game: Game) -> dict[str, Any]:
    """All that the page needs in order to play on from the end of `game`."""
    return {
        "frame": present_frame(game, len(game.moves)),
        "html": SafeString("".join(board_parts(game).values())),
        "mustPass": _must_pass(game),
    }


def present_lines(game: Game, opinions: list[Opinion]) -> dict[str, Any]:
    side = game.position.turn
    lines = [
        {
            "worth": _worth(opinion, side),
            "mover": side.letter,
            "moves": list(map(str, opinion.line[:SHOWN_PLIES])),
        }
        for opinion in opinions
        if opinion.line
    ]
    return {
        "chances": opinions[0].chances,
        "summary": describe_chances(opinions[0]),
        "lines": lines,
    }


def _worth(opinion: Opinion, side: Side) -> str:
    if opinion.is_won_by(side):
        return _("Wins")
    if opinion.is_won_by(side.other):
        return _("Loses")
    return _("{percent}%").format(percent=percent(opinion.chances_for(side)))


def _must_pass(game: Game) -> bool:
    return game.legal_moves == (PASS,)


def _status(game: Game) -> Status:
    position = game.position
    mover = wording.SIDES[position.turn]
    if outcome := game.outcome:
        title = _("Draw")
        if outcome.winner is not None:
            title = _("{side} wins").format(side=wording.SIDES[outcome.winner])
        return Status(title, str(wording.ENDINGS[outcome.reason]).format(side=mover), "over")
    if _must_pass(game):
        return Status(_("{side} cannot drop and passes.").format(side=mover))
    title = _("{side} to drop") if position.dropping else _("{side} to step")
    return Status(title.format(side=mover), advice_for(position, game.rules), "turn")


def _seat(game: Game, side: Side) -> Seat:
    position = game.position
    return Seat(
        side=str(side),
        name=str(wording.SIDES[side]),
        to_move=side is position.turn and not game.outcome,
        in_hand=position.hands[side] if position.dropping else None,
        left=position.count(side),
        points="",
        clock_ms=None,
        clock_running=False,
    )
