"""FIDE's rule for a player who leaves a round robin.

If they played under half of their games, their results are struck out. Otherwise the results stand,
and the rest of their games are forfeits. Nothing of this is stored, so a leaver can come back.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

STRUCK, FORFEITED = "struck", "forfeited"


class Record(NamedTuple):
    played: int  # Forfeits do not count.
    games_with: Mapping[int, int]  # For each opponent, the games that need no further pairing.
    rests: int  # The rounds in which they had no opponent.


class Ruling(NamedTuple):
    verdicts: dict[int, str]  # For each leaver who has missed a game.
    forfeits: dict[int, dict[int, int]]  # For each other player, the games won from each leaver.


def rule(
    records: Mapping[int, Record], leavers: Collection[int], games: int, rounds: int | None
) -> Ruling:
    """Apply the rule, for `games` games to a pairing.

    `rounds` is given if the tournament ends before all have met. Then a player gains a forfeit only
    for a round of rest, since otherwise they would score in more rounds than were played.
    """
    due = games * min(len(records) - 1, rounds or len(records))
    verdicts = {
        pk: STRUCK if 2 * records[pk].played < due else FORFEITED
        for pk in sorted(leavers)
        if records[pk].played < due
    }
    forfeiting = [pk for pk, verdict in verdicts.items() if verdict == FORFEITED]
    forfeits = {}
    for pk in records.keys() - verdicts.keys():
        record = records[pk]
        left = ((leaver, games - record.games_with.get(leaver, 0)) for leaver in forfeiting)
        won = [(leaver, count) for leaver, count in left if count > 0]
        if won := won[: record.rests if rounds else None]:
            forfeits[pk] = dict(won)
    return Ruling(verdicts, forfeits)
