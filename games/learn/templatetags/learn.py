"""What the home page says of lessons and puzzles."""

from typing import NamedTuple

from django import template
from django.http import HttpRequest

from games.access.visitors import visitor_of
from games.learn.overview import CourseOverview, PuzzleCard, course_overview, daily_card
from games.learn.progress import Standings
from games.learn.strategy import STRATEGY
from games.models import Game

register = template.Library()


class Suggestions(NamedTuple):
    course: CourseOverview
    daily: PuzzleCard
    needs_lessons: bool  # Has neither finished them nor started a game.
    strategy: CourseOverview


@register.simple_tag
def learning(request: HttpRequest) -> Suggestions:
    player_id = visitor_of(request).player_id
    standings = Standings.of(player_id)
    course = course_overview(standings)
    is_beginner = bool(course.next) and not (player_id and Game.objects.of(player_id).exists())
    strategy = course_overview(standings, STRATEGY)
    return Suggestions(course, daily_card(standings), is_beginner, strategy)
