"""A training run: rounds of self-play and learning, which can stop and resume at any time.

Each round adds its positions to a replay buffer of the last `REPLAY_ROUNDS`, and learns from random
batches of that. A plan gives the same weights byte for byte, but only on the same kind of machine.
"""

import math
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from engine.lab.training.layout import EXAMPLE_WORDS
from engine.lab.training.model import Model
from engine.lab.training.selfplay import Effort, play_examples
from engine.rules import NIGER, Geometry
from engine.search.layout import CHAMPION, NETWORKS
from engine.search.weights import Weights, shipped_weights

# Self-play always has the same shards, so the number of cores does not change the result.
SHARDS = 8
SHARD_SIZE = 12_500
ROUND_SIZE = SHARDS * SHARD_SIZE
REPLAY_ROUNDS = 20
BATCH_SIZE = 4096
BATCHES = 64
PEAK_RATE = 0.003
CHECKPOINT_ROUNDS = 25
# The shipped 6x5 network plays this share of Champion's rounds, which saves a slow start.
TAUGHT_SHARE = 0.04
SHIPPED_ROUNDS = {Geometry.SIX_BY_FIVE: 700, Geometry.SIX_BY_SIX: 400, CHAMPION: 1200}


@dataclass(frozen=True)
class Plan:
    seed: int
    rounds: int
    network: str = Geometry.SIX_BY_FIVE

    def effort(self, done: int) -> Effort:
        """Return the self-play search. Shallow games are cheap, and enough early in training."""
        share = done / self.rounds
        if self.network == CHAMPION:
            # Counting nodes searches deepest where the board is full, which is where games turn.
            return Effort(20, 50 if share < 0.45 else 250 if share < 0.9 else 800)
        return Effort(1 if share < 0.2 else 2 if share < 0.88 else 3)

    def draws(self, done: int) -> float:
        """Return the weight of learning draws. Their labels are noisy, so it is small and late."""
        return 0.06 if self.network == CHAMPION and done >= self.rounds // 2 else 0

    def rate(self, done: int) -> float:
        warm_up = min(1, (done + 1) / 4)
        return PEAK_RATE * warm_up * (0.51 + 0.49 * math.cos(math.pi * done / self.rounds))


class Run:
    """A run that resumes from `checkpoint` if it exists.

    One from another plan raises `ValueError`.
    """

    def __init__(self, plan: Plan, checkpoint: Path) -> None:
        self.plan, self.checkpoint = plan, checkpoint
        self.model = Model(plan.network, plan.seed)
        self.done = 0
        self._examples = np.zeros((REPLAY_ROUNDS * ROUND_SIZE, EXAMPLE_WORDS), np.int64)
        if checkpoint.exists():
            self._resume()

    def rounds(self, threads: int) -> Iterator[float]:
        """Run each remaining round of self-play and learning, and yield its mean squared error."""
        with ThreadPoolExecutor(threads) as pool:
            while self.done < self.plan.rounds:
                rng = np.random.default_rng([self.plan.seed, self.done])
                self._play(pool, rng)
                error = self._learn(rng)
                self.done += 1
                if self.done % CHECKPOINT_ROUNDS == 0:
                    self.save()
                yield error

    def weights(self) -> Weights:
        weights = self.model.quantised()
        if self.plan.network == Geometry.SIX_BY_SIX:
            # Even numbers compress better, which keeps a device's download under 1.5 MB.
            weights["rows"] = (2 * np.rint(weights["rows"] / 2)).clip(-128, 126)
        return weights

    def _play(self, pool: ThreadPoolExecutor, rng: np.random.Generator) -> None:
        weights, effort = self.model.quantised(), self.plan.effort(self.done)
        if self.plan.network == CHAMPION and self.done < TAUGHT_SHARE * self.plan.rounds:
            weights = shipped_weights(NIGER.board)
        shard = partial(play_examples, self.plan.network, weights, effort, SHARD_SIZE)
        played = pool.map(shard, rng.integers(1 << 62, size=SHARDS).tolist())
        start = self.done % REPLAY_ROUNDS * ROUND_SIZE
        self._examples[start : start + ROUND_SIZE] = np.concatenate(list(played))

    def _learn(self, rng: np.random.Generator) -> float:
        known = min(self.done + 1, REPLAY_ROUNDS) * ROUND_SIZE
        rate, draws = self.plan.rate(self.done), self.plan.draws(self.done)
        batches = rng.integers(known, size=(BATCHES, BATCH_SIZE))
        errors = [self.model.learn(self._examples[picks], rate, draws) for picks in batches]
        return sum(errors) / BATCHES

    def save(self) -> None:
        temporary = self.checkpoint.with_suffix(".tmp")
        with temporary.open("wb") as file:
            progress = [
                self.plan.seed,
                self.plan.rounds,
                list(NETWORKS).index(self.plan.network),
                self.done,
            ]
            np.savez(file, progress=progress, model=self.model.memory, examples=self._examples)
        temporary.replace(self.checkpoint)

    def _resume(self) -> None:
        try:
            with np.load(self.checkpoint) as saved:
                seed, rounds, index, self.done = saved["progress"].tolist()
                network = list(NETWORKS)[index]
                is_ours = Plan(seed, rounds, network) == self.plan
                if is_ours:
                    self.model.memory[:], self._examples[:] = saved["model"], saved["examples"]
        except (OSError, ValueError, LookupError, EOFError, TypeError, zipfile.BadZipFile):
            raise ValueError(
                f"{self.checkpoint} is damaged or from another version; delete it to start again"
            ) from None
        if not is_ours:
            which = "--champion" if network == CHAMPION else f"--board {network}"
            options = f"--seed {seed} --rounds {rounds} {which}"
            raise ValueError(f"{self.checkpoint} is of a run with {options}")
