"""Working a review out: one position for each job, so that no review holds up the lane."""

from collections.abc import Callable
from typing import Any

from engine.lanes import Lane
from engine.rules.notation import read_position
from games.commands import jobs
from games.commands.change import Change, changing
from games.commands.queue import owe
from games.models import Game, Job
from games.refusals import Stale
from games.study.models import Review

REVIEW = "review"


def find(game: Game) -> Review | None:
    return Review.objects.filter(game=game, version=game.version).first()


def ensure(game: Game, charge: Callable[[], None]) -> Review:
    """The game's review, under way if it is not whole. `charge` may refuse to start new work."""
    review = find(game)
    if review and not review.failed:
        return review
    with changing(game.id) as change:
        if change.game.version != game.version:
            raise Stale
        if (review := find(game)) and not review.failed:
            return review
        charge()
        # A review that failed goes on from where it stopped. One of another version is replaced.
        review = Review(
            game=game, version=game.version, positions=review.positions if review else []
        )
        review.save()
        Job.objects.filter(game=game, kind=REVIEW).delete()
        _owe_next_position(game)
    return review


def _owe_next_position(game: Game) -> None:
    owe(REVIEW, game, Lane.STUDY, is_patient=True)


def _arguments(game: Game) -> dict[str, Any]:
    done = Review.objects.get(game=game).positions
    ply = len(done)
    # The task also tries another move in the position before, so its history starts from there.
    before = game.moves.filter(ply=ply - 1).first()
    first = max(before.ply - read_position(before.position).quiet, 0) if before else 0
    return {
        **jobs.history_of(game, first, ply),
        "previous": done[-1]["opinion"] if done else None,
        "plies_in_all": game.ply,
    }


def _store(change: Change, assessment: dict[str, Any]) -> None:
    review = Review.objects.get(game=change.game)
    review.positions.append(assessment)
    review.save(update_fields=["positions"])
    if not review.covers(change.game):
        _owe_next_position(change.game)


def _give_up(change: Change) -> None:
    Review.objects.filter(game=change.game).update(failed=True)


JOB_KIND = jobs.JobKind("assess", _arguments, _store, _give_up)
