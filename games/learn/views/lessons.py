"""The list of lessons, and each one."""

import re
from functools import partial
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from engine.levels import LADDER
from engine.puzzles import Theme
from games.learn.course import COURSE, LESSONS
from games.learn.lesson import Lesson
from games.learn.overview import LessonCard, course_overview
from games.learn.progress import Standings
from games.learn.scenes import Stage
from games.learn.strategy import STRATEGY
from games.learn.views import playing
from games.models.game import ID_PATTERN
from games.presenters.controls import Button
from games.presenters.pictures import draw_preview
from games.views.options import answers_with_partial
from games.views.pictures import heavy_and_same_for_everyone, picture


class WayBack(NamedTuple):
    """To the game that a newcomer was invited to. Each link between lessons carries `query`."""

    url: str = ""
    query: str = ""

    @staticmethod
    def of(request: HttpRequest) -> "WayBack":
        game_id = request.GET.get("game", "")
        if not re.fullmatch(ID_PATTERN, game_id):
            return WayBack()
        return WayBack(reverse("game", args=[game_id]), f"?game={game_id}")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    standings = playing.standings_of(request)
    context = {
        "course": course_overview(standings),
        "strategy": course_overview(standings, STRATEGY),
        "way_back": WayBack.of(request),
    }
    return render(request, "learn/lessons.html", context)


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    lesson, way_back = _find(slug), WayBack.of(request)
    return playing.show(
        request,
        "learn/lesson.html",
        _stage(lesson, way_back),
        partial(_aside, lesson, way_back),
        way_back=way_back,
        lesson=lesson,
        number=_course_of(lesson).index(lesson) + 1,
        total=len(_course_of(lesson)),
    )


@heavy_and_same_for_everyone
@require_safe
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    return picture(draw_preview(LessonCard(_find(slug), is_done=False).board))


@answers_with_partial
@require_POST
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    lesson, way_back = _find(slug), WayBack.of(request)
    found = playing.answer(request, _stage(lesson, way_back), partial(_aside, lesson, way_back))
    return HttpResponse(found.as_partials())


def _find(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise Http404
    return LESSONS[slug]


def _course_of(lesson: Lesson) -> tuple[Lesson, ...]:
    """Each is counted by itself, so that the rules alone are a whole course."""
    return COURSE if lesson in COURSE else STRATEGY


def _stage(lesson: Lesson, way_back: WayBack) -> Stage:
    course = _course_of(lesson)
    if lesson is course[-1]:
        skip = Button(_("All lessons"), href=reverse("learn") + way_back.query)
        onward = _after_course(course, way_back)
    else:
        url = course[course.index(lesson) + 1].url + way_back.query
        skip, onward = Button(_("Skip"), href=url), Button(_("Next lesson"), href=url, primary=True)
    if course is COURSE:
        finale = _("All eight lessons done!")
        return Stage(lesson, skip, onward, course, finale, offers_analysis=False)
    return Stage(lesson, skip, onward, course, _("All four lessons done!"))


def _after_course(course: tuple[Lesson, ...], way_back: WayBack) -> Button:
    if way_back.url:
        return Button(_("Back to your game"), href=way_back.url, primary=True)
    if course is COURSE:
        return Button(_("Play the Novice"), level=LADDER[0], primary=True)
    return Button(_("Puzzles"), href=reverse("puzzle_theme", args=[Theme.DROPS]), primary=True)


def _aside(lesson: Lesson, way_back: WayBack, standings: Standings) -> str:
    course = course_overview(standings, _course_of(lesson))
    context = {"course": course, "current": lesson, "way_back": way_back}
    return render_to_string("learn/partials/trail.html", context)
