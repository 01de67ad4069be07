"""The list of lessons, and each one."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from engine.levels import LADDER
from games.learn.course import COURSE, LESSONS
from games.learn.lesson import Lesson
from games.learn.overview import course_overview
from games.learn.progress import Standings
from games.learn.scenes import Answer, Stage
from games.learn.views import playing
from games.presenters.controls import Button
from games.views.manners import answers_with_json, answers_with_partial


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    course = course_overview(playing.standings_of(request))
    return render(request, "learn/lessons.html", {"course": course})


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    lesson = _find(slug)
    return playing.show(
        request,
        "learn/lesson.html",
        _stage(lesson),
        partial(_aside, lesson),
        lesson=lesson,
        number=COURSE.index(lesson) + 1,
        total=len(COURSE),
    )


@answers_with_partial
@require_POST
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(_answer(request, slug).as_partials())


@answers_with_json
@require_POST
def answer_json(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(_answer(request, slug).as_json())


def _answer(request: HttpRequest, slug: str) -> Answer:
    lesson = _find(slug)
    return playing.answer(request, _stage(lesson), partial(_aside, lesson))


def _find(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise Http404
    return LESSONS[slug]


def _stage(lesson: Lesson) -> Stage:
    if lesson is COURSE[-1]:
        novice = Button(_("Play the Novice"), level=LADDER[0], primary=True)
        return Stage(lesson, Button(_("All lessons"), href=reverse("learn")), novice)
    url = COURSE[COURSE.index(lesson) + 1].url
    onward = Button(_("Next lesson"), href=url, primary=True)
    return Stage(lesson, Button(_("Skip"), href=url), onward)


def _aside(lesson: Lesson, standings: Standings) -> str:
    context = {"course": course_overview(standings), "current": lesson}
    return render_to_string("learn/partials/trail.html", context)
