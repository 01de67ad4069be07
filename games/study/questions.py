"""Asking the engine about one position, through the queue. Answers are kept for a day."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine import rules as dara
from engine.lanes import Lane
from engine.review import Opinion
from games.commands import jobs
from games.commands.queue import owe
from games.models import Job
from games.study.models import Question
from games.study.refusals import EngineFailed

QUESTION = "question"
KEPT_FOR = timedelta(days=1)


def ask(game: dara.Game, count: int, charge: Callable[[], None]) -> list[Opinion]:
    """The best `count` lines, or none yet. `charge` may refuse to start new work."""
    if game.outcome:
        return [Opinion.of_outcome(game.outcome)]
    history = game.repeatable
    arguments = {
        "rules": game.rules.in_full(),
        "position": str(history[0]),
        "moves": [str(move) for move in game.moves[len(game.positions) - len(history) :]],
        "count": count,
    }
    key = hashlib.sha256(json.dumps(arguments).encode()).hexdigest()
    question = Question.objects.filter(key=key).first()
    if question is None:
        charge()
        _pose(Question(key=key, arguments=arguments))
        return []
    if question.failed:
        question.delete()  # So that asking again tries again.
        raise EngineFailed
    return [Opinion.decode(line) for line in question.answer]


@transaction.atomic
def _pose(question: Question) -> None:
    old = Question.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR)
    Job.objects.filter(kind=QUESTION, subject__in=old.values("key")).delete()
    old.delete()
    Question.objects.bulk_create([question], ignore_conflicts=True)
    owe(QUESTION, question.key, Lane.STUDY)


def _arguments(key: str) -> dict[str, Any]:
    return dict(Question.objects.get(key=key).arguments)


def _store(key: str, answer: list[dict[str, Any]]) -> None:
    Question.objects.filter(key=key).update(answer=answer)


def _give_up(key: str) -> None:
    Question.objects.filter(key=key).update(failed=True)


JOB_KIND = jobs.SubjectKind("best-lines", _arguments, _store, _give_up)
