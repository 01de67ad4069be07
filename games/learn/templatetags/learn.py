"""The home page's suggestions of lessons and puzzles."""

from typing import NamedTuple

from django import template
from django.http import HttpRequest

from games.learn.overview import CourseOverview, PuzzleCard, course_overview, daily_card
from games.learn.progress import Standings
from games.learn.strategy import STRATEGY
from games.models import Game
from games.players.visitors import visitor_of

register = template.Library()


class Suggestions(NamedTuple):
    course: CourseOverview
    daily: PuzzleCard
    strategy: CourseOverview
    player_id: int | None

    @property
    def needs_lessons(self) -> bool:
        """Whether the visitor has neither finished the lessons nor played. It costs a query."""
        player_id = self.player_id
        return bool(self.course.next) and not (player_id and Game.objects.of(player_id).exists())


@register.simple_tag
def learning(request: HttpRequest) -> Suggestions:
    player_id = visitor_of(request).player_id
    standings = Standings.of(player_id)
    course, strategy = course_overview(standings), course_overview(standings, STRATEGY)
    return Suggestions(course, daily_card(standings), strategy, player_id)
