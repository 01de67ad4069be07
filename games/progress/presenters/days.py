"""Dates in the player's language, and the streak's calendar."""

from datetime import date, timedelta
from typing import NamedTuple

from babel.dates import format_date, format_skeleton
from django.utils.translation import get_language

from games.progress.streaks import Streak

WEEKS = 5


class Day(NamedTuple):
    number: int
    name: str
    is_solved: bool
    is_today: bool
    is_to_come: bool


class Calendar(NamedTuple):
    weekdays: list[tuple[str, str]]  # A letter, and the name.
    weeks: list[list[Day]]


def name_day(day: date) -> str:
    return format_skeleton("MMMMd", day, locale=get_language()).replace(" ", "\u00a0")


def present_calendar(streak: Streak) -> Calendar:
    """Build the calendar. Weeks start on Monday, and the current one is last."""
    today, locale = streak.today, get_language()
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    weeks = [[first + timedelta(day, weeks=week) for day in range(7)] for week in range(WEEKS)]
    return Calendar(
        [(format_date(day, "EEEEE", locale), format_date(day, "EEEE", locale)) for day in weeks[0]],
        [
            [Day(d.day, name_day(d), d in streak.days, d == today, d > today) for d in week]
            for week in weeks
        ],
    )
