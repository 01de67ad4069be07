"""The lists of puzzles, and a puzzle's page, preview and answers."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from engine.puzzles import Grade, Theme
from games.learn import catalogue
from games.learn.catalogue import Selection
from games.learn.overview import PuzzleCard, PuzzleGroup, daily_card
from games.learn.progress import Standings
from games.learn.puzzle import PuzzleExercise
from games.learn.scenes import ExerciseRenderer
from games.learn.views import playing
from games.presenters.controls import Button
from games.presenters.pictures import draw_preview
from games.views.options import answers_with_partial
from games.views.pictures import heavy_and_same_for_everyone, picture
from games.views.shared import link_to_share


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    standings = playing.standings_of(request)
    context = {
        "daily": daily_card(standings),
        "everything": PuzzleGroup(Selection(), standings),
        "grades": [PuzzleGroup(Selection(grade=grade), standings) for grade in Grade],
        "themes": [PuzzleGroup(Selection(theme), standings) for theme in Theme],
    }
    return render(request, "learn/puzzles.html", context)


@require_safe
def theme_page(request: HttpRequest, name: str) -> HttpResponse:
    standings, theme = playing.standings_of(request), Theme(name)
    context = {
        "group": PuzzleGroup(Selection(theme), standings),
        "grades": [PuzzleGroup(Selection(theme, grade), standings) for grade in Grade],
    }
    return render(request, "learn/theme.html", context)


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return redirect(catalogue.daily(timezone.localdate()).url)


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    selection = Selection.read(request.GET)
    standings = playing.standings_of(request)
    challenge = catalogue.next_for(standings, selection, request.GET.get("after", ""))
    return redirect(selection.link(challenge.url) if challenge else "puzzles")


@require_safe
def page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    challenge = _find(puzzle_id)
    return playing.show(
        request,
        "learn/puzzle.html",
        _renderer(request, challenge),
        partial(_aside, challenge),
        card=PuzzleCard(challenge),
        answer_url=Selection.read(request.GET).link(reverse("puzzle_answer", args=[puzzle_id])),
        link=link_to_share(request, challenge.url),
    )


@heavy_and_same_for_everyone
@require_safe
def preview(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    card = PuzzleCard(_find(puzzle_id))
    return picture(draw_preview(card.board, card.challenge.puzzle.position.turn))


@answers_with_partial
@require_POST
def answer(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    challenge = _find(puzzle_id)
    found = playing.answer(request, _renderer(request, challenge), partial(_aside, challenge))
    return HttpResponse(found.as_partials())


def _find(puzzle_id: str) -> PuzzleExercise:
    if challenge := catalogue.challenges().get(puzzle_id):
        return challenge
    raise Http404


def _renderer(request: HttpRequest, challenge: PuzzleExercise) -> ExerciseRenderer:
    url = Selection.read(request.GET).link(reverse("next_puzzle"), after=challenge.puzzle.id)
    onward = Button(_("Next puzzle"), href=url, primary=True)
    series = catalogue.selected(Selection(challenge.puzzle.theme))
    finale = _("Every puzzle of this theme solved!")
    return ExerciseRenderer(challenge, Button(_("Skip"), href=url), onward, series, finale)


def _aside(challenge: PuzzleExercise, standings: Standings) -> str:
    context = {
        "group": PuzzleGroup(Selection(challenge.puzzle.theme), standings),
        "standing": standings.name(challenge),
        "position": str(challenge.puzzle.position),
        "is_daily": challenge is catalogue.daily(timezone.localdate()),
    }
    return render_to_string("learn/partials/about_puzzle.html", context)
