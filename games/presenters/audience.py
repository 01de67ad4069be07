"""The point of view from which a game is rendered."""

from dataclasses import dataclass

from engine.rules import Side


@dataclass(frozen=True)
class Audience:
    """A viewer's seats and language. Everyone with the same audience sees the same HTML."""

    sides: tuple[Side, ...]
    language: str

    @property
    def you(self) -> str | None:
        if len(self.sides) == 2:
            return "both"
        return str(self.sides[0]) if self.sides else None

    @property
    def side(self) -> Side | None:
        """The viewer's seat, if they have exactly one."""
        return self.sides[0] if len(self.sides) == 1 else None
