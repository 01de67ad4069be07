"""What the search thinks, as data that can be queued and stored."""

from dataclasses import dataclass
from typing import Any

from engine.rules import Move, Outcome, Side


@dataclass(frozen=True)
class Opinion:
    """How a position should go on. `chances` are Black's: 0 a loss, 0.5 level, 1 a win."""

    chances: float
    line: tuple[Move, ...] = ()
    proven: bool = False

    @staticmethod
    def of_outcome(outcome: Outcome) -> "Opinion":
        return Opinion({Side.BLACK: 1.0, Side.WHITE: 0.0, None: 0.5}[outcome.winner], proven=True)

    def chances_for(self, side: Side) -> float:
        return self.chances if side is Side.BLACK else 1 - self.chances

    def is_won_by(self, side: Side) -> bool:
        return self.proven and self.chances_for(side) == 1

    def encode(self) -> dict[str, Any]:
        line = " ".join(map(str, self.line))
        return {"chances": self.chances, "line": line, "proven": self.proven}

    @staticmethod
    def decode(data: dict[str, Any]) -> "Opinion":
        return Opinion(
            data["chances"], tuple(map(Move.parse, data["line"].split())), data["proven"]
        )


@dataclass(frozen=True)
class Assessment:
    """One position of a game. `instead` starts with a rival to the move that led there."""

    opinion: Opinion
    instead: Opinion | None = None

    def encode(self) -> dict[str, Any]:
        return {"opinion": self.opinion.encode(), "instead": self.instead and self.instead.encode()}

    @staticmethod
    def decode(data: dict[str, Any]) -> "Assessment":
        instead = Opinion.decode(data["instead"]) if data["instead"] else None
        return Assessment(Opinion.decode(data["opinion"]), instead)
