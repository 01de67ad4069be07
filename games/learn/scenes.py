"""The board, status and buttons of an exercise at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.rules import NIGER, Game, Move
from engine.rules.geometry import NAMES
from games.learn.exercise import Exercise, turn_of
from games.presenters import markup
from games.presenters.board import Board, present_board
from games.presenters.controls import Button, Controls
from games.presenters.markup import render
from games.presenters.messages import board_messages
from games.presenters.status import Status, describe_hint

Scene = dict[str, SafeString]


@dataclass(frozen=True)
class Answer:
    """What follows a move or a press."""

    scene: Scene
    aside: str = ""  # The player's progress, if it has changed.
    replied: bool = False
    told: str = ""  # The reply in words.
    solved: bool = False
    retry: Scene | None = None  # The scene before a move that has just been refuted.

    def as_partials(self) -> str:
        retry = _joined(self.retry or {})
        news = render_to_string("learn/partials/news.html", {"answer": self, "retry": retry})
        return _joined(self.scene) + self.aside + news

    def as_json(self) -> dict[str, object]:
        news = {
            "replied": self.replied,
            "told": self.told,
            "solved": self.solved,
            "retry": self.retry and _joined(self.retry),
        }
        html = _joined(self.scene) + self.aside
        return {"html": html, **{name: value for name, value in news.items() if value}}


@dataclass(frozen=True)
class Stage:
    exercise: Exercise
    skip: Button
    onward: Button  # Where solving it leads.
    series: Sequence[Exercise]  # The lessons, or the puzzles of its theme.
    finale: str  # What is said once all of those are solved.

    def asking(self, game: Game, mistake: Status | None = None) -> Scene:
        hint = Button(_("Hint"), "nudge" if self.exercise.is_a_test else "show")
        status = mistake or self.exercise.instruction(game)
        return self._scene(game, self._board(game), status, hint, self.skip)

    def hinting(self, game: Game, *, in_full: bool) -> Scene:
        move = shown = self.exercise.hint(game)
        if in_full or move.origin is None:
            detail, button = describe_hint(move), Button(_("Hint"), "show", enabled=False)
        else:
            detail = _("Hint: move the piece on {origin}.").format(origin=NAMES[move.origin])
            shown, button = Move(move.origin), Button(_("Show the move"), "show")
        status = replace(self.exercise.instruction(game), detail=detail)
        return self._scene(game, self._board(game, hint=shown), status, button, self.skip)

    def refuted(self, game: Game, mistake: Status) -> Scene:
        retry = Button(_("Try again"), "retry", primary=True)
        board = self._board(game, idle="refuted")
        return self._scene(game.rewound(len(game.moves) - 2), board, mistake, retry, self.skip)

    def solved(self, game: Game, *, ends_series: bool) -> Scene:
        again = Button(_("Once more"), "restart")
        board, praise = self._board(game, idle="solved"), self.exercise.praise(game)
        if ends_series:
            praise = Status(self.finale, praise.detail, "won crowned")
        return self._scene(game, board, praise, self.onward, again)

    def _board(self, game: Game, idle: str = "", hint: Move | None = None) -> Board:
        return present_board(
            game.position,
            NIGER,
            idle=idle,
            last_move=game.moves[-1] if game.moves else None,
            hint=hint,
            marks=self.exercise.marks(game),
            version=len(game.moves),
        )

    def _scene(self, game: Game, board: Board, status: Status, *buttons: Button) -> Scene:
        own_moves = game.moves[::2]
        side = self.exercise.start.position.turn
        meter = {
            "line": " ".join(map(str, own_moves)),
            "side": str(side),
            "in_hand": game.position.hands[side],
            "turn": min(turn_of(game) + 1, self.exercise.length),
            "beads": [move < len(own_moves) for move in range(self.exercise.length)],
        }
        submitting = tuple(replace(button, submits=True) for button in buttons)
        return {
            "board": markup.board(board),
            "status": render("status", status=status),
            "controls": render("controls", controls=Controls(submitting)),
            "meter": render_to_string("learn/partials/meter.html", meter),
        }


def _joined(scene: Scene) -> str:
    return "".join(scene.values())


def script_messages() -> dict[str, str]:
    return {
        **board_messages(NIGER),
        "solved": _("You have solved it. Move on, or play it once more."),
        "sending": _("Sending…"),
        "not-sent": _("There is no connection. Try again in a moment."),
    }
