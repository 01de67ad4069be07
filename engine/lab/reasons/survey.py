"""Reviews games between levels as the site does, and counts the reasons given."""

import random
import time
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from engine.lab.reasons.audit import Claim, FalseClaim, audit
from engine.levels import LADDER
from engine.review import (
    Assessment,
    Explanation,
    Mistake,
    Opinion,
    explain,
    find_mistakes,
    searches,
    turning_point,
)
from engine.rules import Game, Move, Rules
from engine.rules.geometry import NAMES, holes_in
from engine.search import choose_move

LEVELS = LADDER[:-1]  # Champion's moves would cost more than the reviews.
_BATCH = 1000  # This many games are queued at a time.


def seeded_game(rules: Rules, seed: int) -> Game:
    rng = random.Random(seed)
    levels, game = (rng.choice(LEVELS), rng.choice(LEVELS)), Game(rules)
    while not game.outcome:
        game = game.push(choose_move(game, levels[game.position.turn], seed))
    return game


@dataclass(frozen=True)
class Review:
    game: Game
    reasons: list[tuple[Mistake, Explanation | None]]
    turning: Mistake | None
    grading_seconds: float
    reason_seconds: float


def review_of(game: Game) -> Review:
    assert game.outcome
    plies, started = len(game.moves), time.thread_time()
    assessed: list[Assessment] = []
    for ply in range(plies + 1):
        previous = assessed[-1].opinion if assessed else None
        assessed.append(searches.grade_move(game.rewound(ply), previous, plies))
    graded = time.thread_time()
    whole = [searches.find_reason(game.rewound(n), at, plies) for n, at in enumerate(assessed)]
    for ply, deeper in searches.explain_turning_point(game, whole, game.outcome.winner).items():
        whole[ply] = deeper
    mistakes = find_mistakes(game, whole)
    reasons = [
        (at, explain(game.rewound(at.ply - 1), game.moves[at.ply - 1], at.after, at.better))
        for at in mistakes
    ]
    turning = turning_point(mistakes, whole, game.outcome.winner)
    return Review(game, reasons, turning, graded - started, time.thread_time() - graded)


def seeded_reviews(rules: Rules, seeds: range, threads: int) -> Generator[Review, None, None]:
    """Yield reviews in seed order. Closing the generator cancels the games not yet started."""
    pool = ThreadPoolExecutor(threads)
    try:
        for first in range(0, len(seeds), _BATCH):
            batch = seeds[first : first + _BATCH]
            yield from pool.map(lambda seed: review_of(seeded_game(rules, seed)), batch)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def claim_of(game: Game, move: Move, after: Opinion, better: Opinion, found: Explanation) -> Claim:
    row, holes = (frozenset(NAMES[at] for at in holes_in(m)) for m in (found.row, found.holes))
    line, contrast = (tuple(map(str, moves)) for moves in (found.line, found.contrast))
    played, instead = (
        tuple(map(str, moves)) for moves in ((move, *after.trusted_line), better.trusted_line)
    )
    return Claim(
        game,
        str(move),
        str(better.line[0]),
        found.cause.value,
        row,
        holes,
        line,
        found.seen_after,
        found.is_missed,
        contrast,
        found.aftermath,
        found.is_traded,
        *((instead, played) if found.is_missed else (played, instead)),
    )


@dataclass
class Survey:
    games: int = 0
    turning_points: int = 0
    causes: Counter[str] = field(default_factory=Counter)  # These count turning points only.
    generic: int = 0  # The number of those that name a row but no motif.
    mistakes: int = 0
    shown: int = 0
    claims: int = 0
    false_claims: list[str] = field(default_factory=list)
    grading_seconds: float = 0
    reason_seconds: float = 0

    def add(self, review: Review) -> None:
        self.games += 1
        self.grading_seconds += review.grading_seconds
        self.reason_seconds += review.reason_seconds
        for mistake, found in review.reasons:
            self._count(review.game, mistake, found, is_turning_point=mistake is review.turning)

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
            self.generic += is_turning_point and found.is_generic
        before, move = game.rewound(mistake.ply - 1), game.moves[mistake.ply - 1]
        self.claims += 1
        try:
            audit(claim_of(before, move, mistake.after, mistake.better, found))
        except FalseClaim as error:
            self.false_claims.append(f"{found.cause} of {move} in {before.position}: {error}")

    def report(self) -> list[str]:
        explained = self.causes.total()
        with_motif = explained - self.generic
        return [
            f"{self.games} games, {self.turning_points} with a turning point",
            f"turning points with a reason on the board: {_share(explained, self.turning_points)}",
            *(f"  {count:4} {cause}" for cause, count in (+self.causes).most_common()),
            f"with more than a row to show: {_share(with_motif, self.turning_points)}",
            f"marked moves with one: {_share(self.shown, self.mistakes)}",
            f"claims confirmed: {_share(self.claims - len(self.false_claims), self.claims)}",
            *(f"  {complaint}" for complaint in self.false_claims),
            f"CPU: {self.grading_seconds:.1f} s to grade, {self.reason_seconds:.1f} s for reasons "
            f"({self.reason_seconds / self.grading_seconds:+.1%})",
        ]


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")
