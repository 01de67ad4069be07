"""Owing work: a job is written in the transaction that makes it due."""

from engine.lanes import Lane, lane_of
from games.models import Game, Job
from games.storage import broadcast

COMPUTER_MOVE = "move"
HINT = "hint"


def owe(kind: str, about: Game | str, lane: Lane, *, is_patient: bool = False) -> None:
    """`about` is a game at its present version, or a subject. Asking twice changes nothing."""
    job = Job(kind=kind, lane=lane, is_patient=is_patient)
    if isinstance(about, Game):
        job.game, job.version = about, about.version
    else:
        job.subject = about
    Job.objects.bulk_create([job], ignore_conflicts=True)
    broadcast.work_is_due(lane)


def owe_computer_move(game: Game) -> None:
    if game.computer_to_move:
        owe(COMPUTER_MOVE, game, lane_of(game.level))
