"""Try again: the board before a mistake, and what the player's new move is worth."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine import rules as dara
from engine.review import Mistake, Opinion, is_good_enough
from engine.rules import Move
from games import wording
from games.presenters import markup
from games.presenters.board import present_board
from games.presenters.status import Status
from games.study.presenters.chances import chances_around
from games.study.presenters.explanations import describe_at_once


def present_task(played: dara.Game, mistake: Mistake) -> SafeString:
    before = played.rewound(mistake.ply - 1)
    last_move = before.moves[-1] if before.moves else None
    board = present_board(
        before.position, before.rules, last_move=last_move, version=len(before.moves)
    )
    return markup.board(board) + markup.render("status", status=task_status(played, mistake))


def task_status(played: dara.Game, mistake: Mistake) -> Status:
    return Status(
        _("Find a better move for {side}").format(side=wording.SIDES[mistake.side]),
        _("The move in the game was {move}.").format(move=played.moves[mistake.ply - 1]),
        "turn",
    )


def present_attempt(played: dara.Game, mistake: Mistake, move: Move, opinion: Opinion) -> Status:
    """Judge `move`, played in place of the mistake. A good move has the tone "won"."""
    best = mistake.better.line[0]
    words = {"move": move, "best": best, **chances_around(mistake, opinion)}
    if move == best:
        title = _("{move} is the best move!")
        detail = _("It keeps your chances at {before}%.")
    elif is_good_enough(mistake, opinion):
        title = _("{move} is a good move!")
        detail = _("It keeps your chances at {after}%. The computer chose {best}.")
    else:
        if move == played.moves[mistake.ply - 1]:
            title = _("{move} is the move from the game")
        else:
            title = _("There is better than {move}")
        before = played.rewound(mistake.ply - 1)
        cause = describe_at_once(before, move, opinion, mistake.better)
        detail = cause or _("It leaves your chances at {after}%, and {before}% is possible.")
        return Status(title.format(**words), detail.format(**words), "warning")
    return Status(title.format(**words), detail.format(**words), "won")
