"""Presents a review, finished or not: a note on each move, and the summary."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine import rules as dara
from engine.review import (
    Grade,
    Mistake,
    explain,
    find_mistakes,
    side_ahead,
    turning_point,
)
from engine.review.opinion import TRUSTED_PLIES
from engine.rules import Move, Side
from games import wording
from games.models import Game
from games.presenters.audience import Audience
from games.presenters.seats import name_for
from games.study.models import Review
from games.study.presenters.chances import chances_around, describe_chances
from games.study.presenters.explanations import MARKS, VERDICTS, describe_reason, present_reason
from games.study.presenters.frames import Frame, label_of, present_frames
from games.study.presenters.graph import Graph, present_graph
from games.study.presenters.retry import present_task


def stage_of(review: Review | None, *, is_in_line: bool) -> str:
    """Return a token for the review's state.

    The page sends it back, so a poll can detect changes.
    """
    return ("sketched" if review and review.sketch else "begun") + " in line" * is_in_line


class Findings:
    """A review's results so far, for the templates.

    `notes` covers the positions from `since` on.
    """

    def __init__(
        self,
        game: Game,
        played: dara.Game,
        review: Review | None,
        audience: Audience,
        since: int = 0,
        *,
        is_in_line: bool = False,
    ) -> None:
        assessments = review.assessments if review else []
        self.sketch, self.is_in_line = (review and review.sketch) or [], is_in_line
        self.stage = stage_of(review, is_in_line=is_in_line)
        self._game, self._played, self._audience = game, played, audience
        self._assessments = assessments
        self._mistakes = {mistake.ply: mistake for mistake in find_mistakes(played, assessments)}
        self.since, self.count = since, len(assessments)
        self.done = self.count == len(played.positions)
        self.percent = 100 * self.count // len(played.positions)
        mistakes = list(self._mistakes.values())
        self.turning = turning_point(mistakes, assessments, game.winner) if self.done else None

    def go_back_to_turning_point(self) -> None:
        """Resend the notes from the turning point on, as the last job may have revised it."""
        if self.turning:
            self.since = min(self.since, self.turning.ply)

    @cached_property
    def notes(self) -> dict[int, dict[str, Any]]:
        return {
            ply: {
                "standing": describe_chances(assessment.opinion),
                "mistake": (mistake := self._mistakes.get(ply))
                and _present_mistake(self._played, mistake),
            }
            for ply, assessment in list(enumerate(self._assessments))[self.since :]
        }

    @property
    def moves(self) -> list[tuple[str, dict[str, Any] | None]]:
        """Each move, with its mistake if `notes` has one."""
        return [
            (str(move), self.notes.get(ply, {}).get("mistake"))
            for ply, move in enumerate(self._played.moves, 1)
        ]

    @property
    def graph(self) -> Graph:
        chances = [assessment.opinion.chances for assessment in self._assessments]
        return present_graph(
            chances, self.sketch, len(self._played.moves), self._mistakes, self.turning
        )

    @property
    def summary(self) -> str:
        counts = Counter((mistake.side, mistake.grade) for mistake in self._mistakes.values())
        sides = [
            {
                "side": str(side),
                "name": name_for(self._game, side, self._audience),
                "counts": [counts[side, grade] for grade in Grade],
            }
            for side in Side
        ]
        turning = self.turning and _describe_turning_point(self._played, self.turning)
        context = {"done": self.done, "turning": turning, "sides": sides}
        if self.done and not turning:
            context["instead"] = self._why_no_turning_point()
        return render_to_string("study/partials/summary.html", context)

    def _why_no_turning_point(self) -> str:
        winner, ahead = self._game.winner, side_ahead(self._assessments[-1].opinion)
        if winner is None or winner is ahead:
            return _("No single move turned this game.")
        if ahead is None:
            return _("No move lost this game: it was still open on the board when it ended.")
        sentence = _("No move lost this game: {side} was ahead on the board when it ended.")
        return sentence.format(side=wording.SIDES[ahead])


def _present_mistake(played: dara.Game, mistake: Mistake) -> dict[str, Any]:
    before, move = played.rewound(mistake.ply - 1), played.moves[mistake.ply - 1]
    best = mistake.better.line[0]
    found = explain(before, move, mistake.after, mistake.better)
    cause = found and describe_reason(before, move, best, found)
    length = max(len(found.line) if found else 0, TRUSTED_PLIES)
    advice = _("Better was {move}.").format(move=best)
    shown = _("The board shows the position before this move.")
    fall = _("Chances for {side} fall from {before}% to {after}%.").format(
        side=wording.SIDES[mistake.side], **chances_around(mistake, mistake.after)
    )
    return {
        "side": str(mistake.side),
        "grade": mistake.grade.value,
        "mark": MARKS[mistake.grade],
        "title": str(VERDICTS[mistake.grade]).format(move=label_of(played, mistake.ply)),
        "detail": f"{cause or advice} {fall}",
        # This describes the drawing on the board for a screen reader.
        "unseen": f"{advice} {shown}" if cause else shown,
        "reason": present_reason(before, move, found) if found and found.line else None,
        "better": _follow(before, mistake.better.trusted_line[:length]),
        "follows": _follow(before, (move, *mistake.after.trusted_line)[:length]),
        "retry": present_task(played, mistake),
    }


def _follow(game: dara.Game, line: Sequence[Move]) -> list[Frame]:
    first = len(game.moves) + 1
    for move in line:
        game = game.push(move)
    return present_frames(game, first)


def _describe_turning_point(played: dara.Game, mistake: Mistake) -> str:
    if played.positions[mistake.ply - 1].dropping:
        sentence = _("The game turned during the drops, when {side} played {move}.")
    else:
        sentence = _("The game turned when {side} played {move}.")
    return sentence.format(side=wording.SIDES[mistake.side], move=label_of(played, mistake.ply))
