"""Buchholz and Sonneborn-Berger. Unplayed Swiss rounds count as in FIDE's rules of 2023."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple


class Outcome(Enum):
    PLAYED = auto()
    BYE = auto()
    FORFEIT = auto()  # Either player forfeited.
    MISSED = auto()  # They were not paired.
    GOING_ON = auto()


class RoundResult(NamedTuple):
    """One player's round, with both its games if it had two."""

    outcome: Outcome
    points: float = 0
    opponent: int | None = None


Scorecards = Mapping[int, Sequence[RoundResult]]


def points_of(cards: Scorecards) -> dict[int, float]:
    return {player: sum(result.points for result in card) for player, card in cards.items()}


def buchholz(cards: Scorecards, draw: float = 0.5) -> dict[int, float]:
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
            worth[result.opponent]
            if result.outcome is Outcome.PLAYED and result.opponent is not None
            else points[player]
            for result in card
            if result.outcome is not Outcome.GOING_ON
        )
        for player, card in cards.items()
    }


def sonneborn_berger(cards: Scorecards) -> dict[int, float]:
    """The points of each opponent, times what one scored against them. A forfeit is a game."""
    points = points_of(cards)
    return {
        player: sum(
            each.points * points[each.opponent] for each in card if each.opponent is not None
        )
        for player, card in cards.items()
    }


def _rounds_since_leaving(card: Sequence[RoundResult]) -> int:
    def was_away(result: RoundResult) -> bool:
        return result.outcome in (Outcome.MISSED, Outcome.FORFEIT) and not result.points

    return sum(result.outcome is Outcome.MISSED for result in takewhile(was_away, reversed(card)))
