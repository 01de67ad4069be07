"""Search results as plain data, which a job can return and a review can store."""

from dataclasses import dataclass
from typing import Any

from engine.rules import Move, Outcome, Side

# The end of a principal variation is searched least, so explanations use only its start.
TRUSTED_PLIES = 8


@dataclass(frozen=True)
class Opinion:
    """A position's evaluation and best line.

    `chances` are Black's: 0 a loss, 0.5 level, 1 a win.
    """

    chances: float
    line: tuple[Move, ...] = ()
    proven: bool = False
    win_in: int | None = None  # A proven win takes at most this many of the winner's moves.
    played_on: tuple[Move, ...] = ()  # The start of `line`, extended by further searches.

    @staticmethod
    def of_outcome(outcome: Outcome) -> "Opinion":
        return Opinion({Side.BLACK: 1.0, Side.WHITE: 0.0, None: 0.5}[outcome.winner], proven=True)

    @property
    def trusted_line(self) -> tuple[Move, ...]:
        return self.played_on or (self.line if self.proven else self.line[:TRUSTED_PLIES])

    def chances_for(self, side: Side) -> float:
        return self.chances if side is Side.BLACK else 1 - self.chances

    def is_won_by(self, side: Side) -> bool:
        return self.proven and self.chances_for(side) == 1

    def encode(self) -> dict[str, Any]:
        data = {"chances": self.chances, "line": _written(self.line), "proven": self.proven}
        extras = {"win_in": self.win_in, "played_on": _written(self.played_on)}
        return data | {key: value for key, value in extras.items() if value}

    @staticmethod
    def decode(data: dict[str, Any]) -> "Opinion":
        line, played_on = _read(data["line"]), _read(data.get("played_on", ""))
        return Opinion(data["chances"], line, data["proven"], data.get("win_in"), played_on)


@dataclass(frozen=True)
class Assessment:
    """The review of one position.

    If its last move may be a mistake, `instead` is the better line.
    """

    opinion: Opinion
    instead: Opinion | None = None

    def encode(self) -> dict[str, Any]:
        return {"opinion": self.opinion.encode(), "instead": self.instead and self.instead.encode()}

    @staticmethod
    def decode(data: dict[str, Any]) -> "Assessment":
        instead = Opinion.decode(data["instead"]) if data["instead"] else None
        return Assessment(Opinion.decode(data["opinion"]), instead)


def _written(line: tuple[Move, ...]) -> str:
    return " ".join(map(str, line))


def _read(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, text.split()))
