"""Showing an exercise and answering its moves, whether it is a lesson or a puzzle."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from engine.rules import Game
from games.exceptions import Invalid
from games.learn import progress
from games.learn.exercise import OutOfStep, read_move
from games.learn.progress import Standings
from games.learn.scenes import Answer, Stage, script_messages
from games.players import rate_limits, visitors
from games.players.visitors import visitor_of
from games.presenters.status import describe_move

# Renders the part of the page that shows the player's progress.
Aside = Callable[[Standings], str]


def standings_of(request: HttpRequest) -> Standings:
    return Standings.of(visitor_of(request).player_id)


def show(
    request: HttpRequest, template: str, stage: Stage, aside: Aside, **context: object
) -> HttpResponse:
    context |= {
        "parts": stage.asking(stage.exercise.start),
        "side": str(stage.exercise.start.position.turn),
        "aside": aside(standings_of(request)),
        "messages": script_messages(),
    }
    return render(request, template, context)


def answer(request: HttpRequest, stage: Stage, aside: Aside) -> Answer:
    rate_limits.consume(request, rate_limits.LESSON_MOVES)
    line = request.POST.get("line", "")
    match request.POST.get("action"):
        case "move":
            return _answer_move(request, stage, aside, stage.exercise.resume(line))
        case "nudge" | "show" as action:
            game = stage.exercise.resume(line)
            _note_help(request, stage)
            return Answer(stage.hinting(game, in_full=action == "show"))
        case "follow":
            return _follow_refutation(request, stage, stage.exercise.resume(line))
        case "restart":  # With `from`, after those moves.
            return Answer(stage.asking(stage.exercise.resume(request.POST.get("from", ""))))
    raise Invalid(_("The action must be move, nudge, show, follow or restart."))


def _answer_move(request: HttpRequest, stage: Stage, aside: Aside, game: Game) -> Answer:
    move = read_move(game, request.POST.get("move", ""))
    verdict, after = stage.exercise.judge(game, move), game.push(move)
    if verdict.mistake:
        _note_help(request, stage)
        if not verdict.refutation:
            return Answer(stage.taken_back(game, verdict.mistake))
        refuted = stage.refuted(game, move, verdict.refutation, step=0)
        return Answer(refuted, replied=True, retry=stage.asking(game))
    if reply := verdict.reply:
        told = describe_move(reply, after.position.turn)
        return Answer(stage.asking(after.push(reply)), replied=True, told=told)
    player = visitors.get_or_create_player(request)
    is_new = not Standings.of(player.pk).has_solved(stage.exercise)
    progress.note_solved(player, stage.exercise)
    standings = Standings.of(player.pk)
    ends_series = is_new and standings.count(stage.series) == len(stage.series)
    return Answer(stage.solved(after, ends_series=ends_series), aside(standings), solved=True)


def _follow_refutation(request: HttpRequest, stage: Stage, game: Game) -> Answer:
    move = read_move(game, request.POST.get("wrong", ""))
    refutation = stage.exercise.judge(game, move).refutation
    step = request.POST.get("step", "")
    if step not in map(str, range(len(refutation))):
        raise OutOfStep
    _note_help(request, stage)
    refuted = stage.refuted(game, move, refutation, int(step))
    return Answer(refuted, replied=True, retry=stage.asking(game))


def _note_help(request: HttpRequest, stage: Stage) -> None:
    if stage.exercise.is_a_test:
        progress.note_help(visitors.get_or_create_player(request), stage.exercise)
