"""Buchholz and Sonneborn-Berger. Unplayed Swiss rounds count as in FIDE's rules of 2023."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple


class Went(Enum):
    PLAYED = auto()
    BYE = auto()
    FORFEIT = auto()  # Either's.
    MISSED = auto()  # Not paired at all.
    GOING_ON = auto()


class Outing(NamedTuple):
    """One player's round, with both its games if it had two."""

    went: Went
    points: float = 0
    opponent: int | None = None


Cards = Mapping[int, Sequence[Outing]]


def points_of(cards: Cards) -> dict[int, float]:
    return {player: sum(outing.points for outing in card) for player, card in cards.items()}


def buchholz(cards: Cards, draw: float = 0.5) -> dict[int, float]:
    """The points of all one's opponents. `draw` is what a drawn round scores.

    An unplayed round counts as an opponent with one's own points. So that an opponent who has left
    drags nobody down, the rounds since then count as their draws.
    """
    points = points_of(cards)
    worth = {
        player: points[player] + draw * _rounds_since_leaving(cards[player]) for player in cards
    }
    return {
        player: sum(
            worth[outing.opponent]
            if outing.went is Went.PLAYED and outing.opponent is not None
            else points[player]
            for outing in card
            if outing.went is not Went.GOING_ON
        )
        for player, card in cards.items()
    }


def sonneborn_berger(cards: Cards) -> dict[int, float]:
    """The points of each opponent, times what one scored against them. A forfeit is a game."""
    points = points_of(cards)
    return {
        player: sum(
            each.points * points[each.opponent] for each in card if each.opponent is not None
        )
        for player, card in cards.items()
    }


def _rounds_since_leaving(card: Sequence[Outing]) -> int:
    def was_away(outing: Outing) -> bool:
        return outing.went is Went.MISSED or (outing.went is Went.FORFEIT and not outing.points)

    return sum(outing.went is Went.MISSED for outing in takewhile(was_away, reversed(card)))
