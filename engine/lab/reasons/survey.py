"""Reviews games between levels as the site does, and counts the reasons given."""

import random
import time
from collections import Counter
from dataclasses import dataclass, field

from engine.lab.reasons.audit import Claim, Unfounded, audit
from engine.levels import LADDER
from engine.review import (
    Assessment,
    Explanation,
    Mistake,
    explain,
    find_mistakes,
    thinking,
    turning_point,
)
from engine.rules import Game, Move, Rules
from engine.rules.geometry import NAMES, holes_in
from engine.search import choose_move

LEVELS = LADDER[:-1]  # Champion's moves would cost more than the reviews.


def seeded_game(rules: Rules, seed: int) -> Game:
    rng = random.Random(seed)
    levels, game = (rng.choice(LEVELS), rng.choice(LEVELS)), Game(rules)
    while not game.outcome:
        game = game.push(choose_move(game, levels[game.position.turn], seed))
    return game


def claim_of(game: Game, move: Move, better: Move, found: Explanation) -> Claim:
    row, holes = (frozenset(NAMES[at] for at in holes_in(m)) for m in (found.row, found.holes))
    line, contrast = (tuple(map(str, moves)) for moves in (found.line, found.contrast))
    return Claim(
        game,
        str(move),
        str(better),
        found.cause.value,
        row,
        holes,
        line,
        found.seen_after,
        found.is_missed,
        contrast,
    )


@dataclass
class Survey:
    games: int = 0
    turning_points: int = 0
    causes: Counter[str] = field(default_factory=Counter)  # Those shown at turning points.
    plain: int = 0  # Those of them that name a row but no shape.
    mistakes: int = 0
    shown: int = 0
    claims: int = 0
    unfounded: list[str] = field(default_factory=list)
    grading_seconds: float = 0
    reason_seconds: float = 0

    def add(self, game: Game) -> None:
        assert game.outcome
        plies, started = len(game.moves), time.thread_time()
        weighed: list[Assessment] = []
        for ply in range(plies + 1):
            previous = weighed[-1].opinion if weighed else None
            weighed.append(thinking.weigh(game.rewound(ply), previous, plies))
        graded = time.thread_time()
        whole = [thinking.find_reason(game.rewound(n), at, plies) for n, at in enumerate(weighed)]
        for ply, deeper in thinking.explain_turning_point(game, whole, game.outcome.winner).items():
            whole[ply] = deeper
        mistakes = find_mistakes(game, whole)
        reasons = [
            explain(game.rewound(each.ply - 1), game.moves[each.ply - 1], each.after, each.better)
            for each in mistakes
        ]
        self.grading_seconds += graded - started
        self.reason_seconds += time.thread_time() - graded
        self.games += 1
        turning = turning_point(mistakes, whole, game.outcome.winner)
        for mistake, found in zip(mistakes, reasons, strict=True):
            self._count(game, mistake, found, is_turning_point=mistake is turning)

    def _count(
        self, game: Game, mistake: Mistake, found: Explanation | None, *, is_turning_point: bool
    ) -> None:
        self.mistakes += 1
        self.turning_points += is_turning_point
        if found is None:
            return
        if found.line:
            self.shown += 1
            self.causes[found.cause.value] += is_turning_point
            self.plain += is_turning_point and found.is_plain
        before, move = game.rewound(mistake.ply - 1), game.moves[mistake.ply - 1]
        self.claims += 1
        try:
            audit(claim_of(before, move, mistake.better.line[0], found))
        except Unfounded as error:
            self.unfounded.append(f"{found.cause} of {move} in {before.position}: {error}")

    def report(self) -> list[str]:
        explained = self.causes.total()
        return [
            f"{self.games} games, {self.turning_points} with a turning point",
            f"turning points with a reason on the board: {_share(explained, self.turning_points)}",
            *(f"  {count:4} {cause}" for cause, count in (+self.causes).most_common()),
            f"with more than a row to show: {_share(explained - self.plain, self.turning_points)}",
            f"marked moves with one: {_share(self.shown, self.mistakes)}",
            f"claims confirmed: {_share(self.claims - len(self.unfounded), self.claims)}",
            *(f"  {complaint}" for complaint in self.unfounded),
            f"CPU: {self.grading_seconds:.1f} s to grade, {self.reason_seconds:.1f} s for reasons "
            f"({self.reason_seconds / self.grading_seconds:+.1%})",
        ]


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")
