"""Computes a review in short jobs: first a sketch (a rough graph), then one job per position."""

from typing import Any

from engine.queues import QueueName
from engine.rules.notation import read_position
from games.exceptions import Stale
from games.jobs import queue
from games.models import Game, Job, Kind
from games.players import fair_play, rate_limits
from games.services.change import Change, changing
from games.services.enqueue import delayed_jobs, enqueue_job
from games.storage import rows
from games.study.models import Review

REVIEW = "review"
SKETCH = "sketch"
SHORT_GAME = 6  # A game of up to this many moves gets no sketch, as its review is about as quick.


def find(game: Game) -> Review | None:
    return Review.objects.filter(game=game, version=game.version).first()


def check_fair(game: Game, player_id: int | None) -> None:
    """Run the fair-play check on every position of the game, even if its review is stored."""
    if Game.objects.live_in_tournaments().exists():
        positions = [game.start, *(position for _, position in rows.moves(game.id, game.ply))]
        is_set_up = game.is_set_up or game.kind in (Kind.LOCAL, Kind.IMPORTED)
        fair_play.check(positions, player_id, is_set_up=is_set_up)


def ensure(game: Game, rate_key: rate_limits.RateKey) -> Review:
    """Return the game's review, and start or resume its jobs if it is missing or has failed."""
    review = find(game)
    if review and not review.failed:
        return review
    with changing(game.id) as change:
        if change.game.version != game.version:
            raise Stale
        if (review := find(game)) and not review.failed:
            return review
        rate_limits.REVIEWS.consume(rate_key)
        # A failed review resumes where it stopped. A review of another version is replaced.
        review = review or Review(game=game, version=game.version)
        review.failed = False
        review.save()
        Job.objects.filter(game=game, kind__in=[SKETCH, REVIEW]).delete()
        needs_sketch = game.ply > SHORT_GAME and not review.sketch
        for kind in (SKETCH, REVIEW) if needs_sketch else (REVIEW,):
            enqueue_job(kind, game, QueueName.STUDY, rate_key.name, is_patient=True)
    return review


def is_in_line(game: Game) -> bool:
    """Return whether the study queue has other work, and any of its jobs is kept waiting."""
    is_shared = Job.objects.filter(queue_name=QueueName.STUDY).exclude(game=game).exists()
    return is_shared and delayed_jobs().filter(queue_name=QueueName.STUDY).exists()


def _arguments(game: Game) -> dict[str, Any]:
    done = Review.objects.get(game=game).positions
    ply = len(done)
    # The task also tries another move in the previous position, so it needs that one's history.
    before = game.moves.filter(ply=ply - 1).first()
    first = max(before.ply - read_position(before.position).quiet, 0) if before else 0
    arguments = {"previous": done[-1]["opinion"] if done else None, "plies_in_all": game.ply}
    if ply == game.ply:  # The last job also finds and explains the turning point.
        winner = None if game.winner is None else game.winner.value
        first, arguments = 0, arguments | {"earlier": done, "winner": winner}
    return queue.history_of(game, first, ply) | arguments


def _store(change: Change, assessment: dict[str, Any]) -> bool:
    review = Review.objects.get(game=change.game)
    revised = assessment.pop("revised", [])
    review.positions.append(assessment)
    for ply, deeper in revised:
        review.positions[ply] = deeper
    review.save(update_fields=["positions"])
    return not review.covers(change.game)


def _store_sketch(change: Change, chances: list[float]) -> None:
    Review.objects.filter(game=change.game).update(sketch=chances)


def _give_up(change: Change) -> None:
    Review.objects.filter(game=change.game).update(failed=True)


JOB_KINDS = {
    REVIEW: queue.JobKind("assess", _arguments, _store, _give_up),
    # A failed sketch is ignored, since the graph still grows position by position.
    SKETCH: queue.JobKind(
        "sketch", lambda game: queue.history_of(game, 0, game.ply), _store_sketch, lambda _: None
    ),
}
