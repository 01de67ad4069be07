"""Move numbers are optional, but those that are written show up a lost or doubled move."""

from engine.records.errors import Problem, RecordError
from engine.records.movetext import Number
from engine.rules import START, Game, Side


def move_number(game: Game) -> int:
    """The standard number of the move to come."""
    return (len(game.moves) + game.start.turn) // 2 + 1


class Numbering:
    """People number pairs or single moves, with or without the passes that they leave out.

    Each way of counting stays possible for as long as it fits every number so far.
    """

    def __init__(self, game: Game) -> None:
        # A game from a set position may start at any number.
        self._offsets = dict.fromkeys(range(4), 0) if game.start == START else {}

    def check(self, number: Number, game: Game, written: int) -> None:
        """`number` stands before the next move of `game`, after `written` moves on the page."""
        plies = len(game.moves)
        counts = (move_number(game), (written + game.start.turn) // 2 + 1, plies + 1, written + 1)
        offsets = {way: number.value - count for way, count in enumerate(counts)}
        steps_begin = plies and not game.position.dropping and game.positions[-2].dropping
        if not self._offsets or (steps_begin and number.value == 1):
            self._offsets = offsets
        fitting = {way: by for way, by in self._offsets.items() if offsets[way] == by}
        blacks_turn = game.position.turn is Side.BLACK
        if fitting and not (number.for_white and blacks_turn):
            self._offsets = fitting
            return
        if number.value == 1 and plies > 1 and not number.is_bare:
            raise RecordError(Problem.SEVERAL_GAMES, number.line, number.text)
        way = min(self._offsets)
        due = f"{counts[way] + self._offsets[way]}{'.' if blacks_turn else '...'}"
        raise RecordError(Problem.WRONG_NUMBER, number.line, number.text, expected=due)
