"""Reads and records a player's progress in lessons and puzzles."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.dispatch import Signal

from games.learn.exercise import Exercise
from games.learn.models import Progress, Standing
from games.models import Player

exercise_solved = Signal()  # Sent with `player` and `exercise`, on repeats too.


@dataclass(frozen=True)
class Standings:
    by_key: dict[str, int]

    @staticmethod
    def of(player_id: int | None) -> "Standings":
        if player_id is None:
            return Standings({})
        rows = Progress.objects.filter(player_id=player_id)
        return Standings(dict(rows.values_list("exercise", "standing")))

    def name(self, exercise: Exercise) -> str:
        """Return `new`, `tried`, `solved` or `flawless`."""
        standing = self.by_key.get(exercise.key)
        return Standing(standing).name.lower() if standing else "new"

    def has_solved(self, exercise: Exercise) -> bool:
        return self.by_key.get(exercise.key, 0) >= Standing.SOLVED

    def count(self, exercises: Iterable[Exercise], least: Standing = Standing.SOLVED) -> int:
        return sum(self.by_key.get(exercise.key, 0) >= least for exercise in exercises)


def record_help(player: Player, exercise: Exercise) -> None:
    """Record a wrong move or a hint."""
    _raise_standing(player, exercise.key, if_new=Standing.TRIED, at_least=Standing.TRIED)


def record_solved(player: Player, exercise: Exercise) -> None:
    _raise_standing(player, exercise.key, if_new=Standing.FLAWLESS, at_least=Standing.SOLVED)
    exercise_solved.send(Progress, player=player, exercise=exercise)


def merge(leaving: Player, staying: Player, **signal: object) -> None:
    for key, standing in Standings.of(leaving.pk).by_key.items():
        _raise_standing(staying, key, if_new=standing, at_least=standing)


def _raise_standing(player: Player, key: str, *, if_new: int, at_least: int) -> None:
    row, _ = Progress.objects.get_or_create({"standing": if_new}, player=player, exercise=key)
    if row.standing < at_least:
        Progress.objects.filter(pk=row.pk, standing__lt=at_least).update(standing=at_least)
