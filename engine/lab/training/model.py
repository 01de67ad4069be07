"""The network in floating point, for training."""

import numpy as np

from engine.lab.training.layout import (
    BIAS_ROW,
    DENSE_ROWS,
    FIXED_ONE,
    OUTPUT_ROW,
    PARTS,
    PHASE_ROWS,
    PIECE_ROWS,
)
from engine.lab.training.selfplay import TRAINER, Examples
from engine.rules import geometry
from engine.search import layout
from engine.search.layout import HIDDEN, INPUT_STARTS, ROWS, STRIDE, WIDTH
from engine.search.weights import Weights, aligned_zeros, blank_weights


class Model:
    def __init__(self, seed: int) -> None:
        self.memory = aligned_zeros((len(PARTS), 2, PHASE_ROWS, WIDTH), np.dtype(np.float32))
        shared = self.memory[0, :, PIECE_ROWS:]
        shared[:] = np.random.default_rng(seed).normal(0, 0.1, shared.shape)
        self._scratch = np.zeros((), layout.STATE)

    def learn(self, batch: Examples, rate: float) -> float:
        """Take one optimiser step, and return the batch's mean squared error before it."""
        batch = np.ascontiguousarray(batch)
        addresses = (array.ctypes.data for array in (self._scratch, self.memory, batch))
        return TRAINER.call("learn", *addresses, len(batch), round(rate * FIXED_ONE)) / FIXED_ONE

    def quantised(self) -> Weights:
        net = self.memory[0]
        rows = net[:, :ROWS].copy()
        for hole in geometry.HOLES:
            rank, file = divmod(hole, geometry.WIDTH)
            for owner in (0, 1):
                patterns = np.flatnonzero(np.arange(3**geometry.WIDTH) // 3**file % 3 == owner + 1)
                piece_row = PIECE_ROWS + 2 * (rank * STRIDE + file) + owner
                rows[:, INPUT_STARTS[rank] + patterns] += net[:, None, piece_row]
        dense = net[:, DENSE_ROWS:BIAS_ROW].reshape(2, HIDDEN, WIDTH // 2, 2).swapaxes(1, 2)
        weights = blank_weights()
        for field, values in {
            "rows": rows * layout.ROW_SCALE,
            "dense": dense * layout.DENSE_SCALE,
            "dense_bias": net[:, BIAS_ROW, :HIDDEN] * layout.ROW_SCALE * layout.DENSE_SCALE,
            "output": net[:, OUTPUT_ROW, :HIDDEN] * layout.OUTPUT_SCALE * layout.POINTS_PER_LOGIT,
        }.items():
            limits = np.iinfo(weights[field].dtype)
            weights[field] = np.rint(values).clip(limits.min, limits.max)
        return weights
