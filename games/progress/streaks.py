"""The days on which a player solved the daily puzzle, by their own calendar."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from games.learn import catalogue
from games.learn.exercise import Exercise
from games.models import Player
from games.progress.models import SolvedDay

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # For a puzzle that was begun before midnight.


@dataclass(frozen=True)
class Streak:
    days: frozenset[date]
    today: date

    @staticmethod
    def of(player_id: int) -> "Streak":
        days = SolvedDay.objects.filter(player=player_id).values_list("day", flat=True)
        return Streak(frozenset(days), timezone.localdate())

    @property
    def has_today(self) -> bool:
        return self.today in self.days

    @property
    def current(self) -> int:
        """The streak, which lasts until today ends. After a flight west it may hold tomorrow."""
        ends = (self.today + DAY, self.today, self.today - DAY)
        return max(self._runs().get(end, 0) for end in ends)

    @property
    def longest(self) -> int:
        return max(self._runs().values(), default=0)

    def _runs(self) -> dict[date, int]:
        """Map each solved day to the length of the streak that ends on it."""
        runs: dict[date, int] = {}
        for day in sorted(self.days):
            runs[day] = runs.get(day - DAY, 0) + 1
        return runs


def on_solved(player: Player, exercise: Exercise, **signal: object) -> None:
    now = timezone.localtime()
    days = {now.date(), (now - GRACE).date()}
    days = {day for day in days if catalogue.daily(day).key == exercise.key}
    # A first page is served before the player's time zone is known, so it uses UTC's puzzle.
    is_utc_daily = catalogue.daily(timezone.now().date()).key == exercise.key
    if not days and is_utc_daily and not SolvedDay.objects.filter(player=player).exists():
        days = {now.date()}
    _add(player, days)


def on_merge(leaving: Player, staying: Player, **signal: object) -> None:
    _add(staying, set(Streak.of(leaving.pk).days))


def _add(player: Player, days: set[date]) -> None:
    rows = [SolvedDay(player=player, day=day) for day in days]
    SolvedDay.objects.bulk_create(rows, ignore_conflicts=True)
