"""The drill: the book plays one side, and accepts any drop that a review would not mark."""

import math
import random
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import gettext as _

from engine.book import shipped_book
from engine.rules import NIGER, PIECES, Game, Move, Position, Side, play
from games.learn.exercise import Exercise, Verdict, turn_of
from games.openings import names
from games.openings.chances import chances_by_drop, good_drops
from games.presenters.status import Status, describe_move
from games.study.presenters.chances import percent

DROPS = 5


@dataclass(frozen=True)
class BookDrill(Exercise):
    """The seed fixes the book's replies, so the page need only hold the player's drops."""

    side: Side
    seed: int

    is_a_test = False

    @property
    def key(self) -> str:
        return "openings"

    @property
    def length(self) -> int:
        return DROPS

    @cached_property
    def start(self) -> Game:
        return Game(NIGER, (self._before_start.position,))

    def whole(self, game: Game) -> Game:
        """Return `game` from the empty board. As White it lacks the book's first drop."""
        before = self._before_start
        return Game(NIGER, before.positions[:-1] + game.positions, before.moves + game.moves)

    def instruction(self, game: Game) -> Status:
        whole = self.whole(game)
        told = describe_move(whole.moves[-1], self.side.other) if whole.moves else ""
        detail = f"{told} {names.name_of(whole)}".strip() or _("The book will answer it.")
        return Status(_("Find a good drop"), detail, "turn")

    def judge(self, game: Game, move: Move) -> Verdict:
        chances = chances_by_drop(game.position)
        if move not in good_drops(game.position):
            detail = _("It leaves you {after}%. The best drop keeps {best}%.").format(
                after=percent(chances[move]), best=percent(max(chances.values()))
            )
            return Verdict(
                Status(_("{move} gives too much away").format(move=move), detail, "warning")
            )
        is_last = turn_of(game) + 1 == self.length
        return Verdict(reply=None if is_last else self._reply(game.push(move).position))

    def hint(self, game: Game) -> Move:
        return good_drops(game.position)[0]

    def praise(self, game: Game) -> Status:
        title = _("Well done") if len(game.moves[::2]) == DROPS else _("The book ends here")
        chances = chances_by_drop(game.positions[-2])[game.moves[-1]]
        detail = _("You found good drops. Your chances are {percent}%.")
        return Status(title, detail.format(percent=percent(chances)), "won")

    @cached_property
    def _before_start(self) -> Game:
        first = self._reply(NIGER.start) if self.side is Side.WHITE else None
        return Game().push(first) if first else Game()

    def _reply(self, position: Position) -> Move | None:
        if not (weights := _reply_weights(position)):
            return None
        rng = random.Random(f"{self.seed} {position}")
        return rng.choices(list(weights), list(weights.values()))[0]


# Every request replays the drill's replies, and each of those would walk up to 30 main lines.
@lru_cache(maxsize=1024)
def _reply_weights(position: Position) -> dict[Move, float]:
    """Weigh the good drops whose lines last the drill, by how often the engine plays them."""
    book, good = shipped_book(), good_drops(position)
    entry = book.entry(position)
    players_drops = PIECES - position.hands[position.turn.other]
    wanted = 2 * (DROPS - players_drops) - 1  # The player's last drop gets no reply.
    lengths = {
        drop: min(len(book.main_line(play(position, drop.move, NIGER))), wanted)
        for drop in (entry.drops if entry else ())
        if drop.move in good
    }
    longest = max(lengths.values(), default=0)
    # The square root keeps the engine's favourite from filling most drills.
    return {
        drop.move: math.sqrt(drop.results.games + 1)
        for drop, length in lengths.items()
        if 0 < length == longest
    }
