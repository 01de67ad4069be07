"""A network in floating point, for training."""

import numpy as np
from numpy.typing import NDArray

from engine.lab.training.layout import (
    BOARD_MATRIX,
    CHAMPION_MATRIX,
    FIXED_ONE,
    PARTS,
    PIECE_ROWS,
    STARTS,
    Matrix,
)
from engine.lab.training.selfplay import TRAINER, Examples
from engine.rules import Geometry, geometry
from engine.search import layout
from engine.search.layout import CHAMPION, HIDDEN, INPUT_SIZES, STRIDE
from engine.search.weights import Weights, aligned_zeros, blank_weights


class Model:
    def __init__(self, network: str, seed: int) -> None:
        self._network = network
        self._matrix = matrix = CHAMPION_MATRIX if network == CHAMPION else BOARD_MATRIX
        shape = (len(PARTS), 2, matrix.rows, matrix.width)
        self.memory = aligned_zeros(shape, np.dtype(np.float32))
        if network == CHAMPION:
            first, spread = np.r_[: matrix.dense_rows], 0.01
        else:
            pieces = 2 * Geometry(network).height * STRIDE
            first, spread = np.r_[PIECE_ROWS : PIECE_ROWS + pieces], 0.1
        rows = np.r_[first, matrix.dense_rows : matrix.rows]
        spreads = np.where(rows < matrix.dense_rows, spread, 0.1)[:, None]
        rng = np.random.default_rng(seed)
        self.memory[0][:, rows] = rng.normal(0, spreads, (2, len(rows), matrix.width))
        self._scratch = np.zeros((), layout.STATE)
        self._scratch["is_champions"] = network == CHAMPION

    def learn(self, batch: Examples, rate: float, draws: float = 0) -> float:
        """Take one optimiser step, and return the batch's mean squared error before it."""
        batch = np.ascontiguousarray(batch)
        addresses = (array.ctypes.data for array in (self._scratch, self.memory, batch))
        fractions = (round(each * FIXED_ONE) for each in (rate, draws))
        return TRAINER.call("learn", *addresses, len(batch), *fractions) / FIXED_ONE

    def quantised(self) -> Weights:
        net, matrix = self.memory[0], self._matrix
        if self._network == CHAMPION:
            net = _rescaled(net, matrix)
        dense = net[:, matrix.dense_rows : matrix.bias_row].reshape(2, HIDDEN, -1, 2).swapaxes(1, 2)
        outputs = net[:, matrix.output_row] * layout.OUTPUT_SCALE * layout.POINTS_PER_LOGIT
        fields = {
            "dense": dense * layout.DENSE_SCALE,
            "dense_bias": net[:, matrix.bias_row, :HIDDEN] * layout.ROW_SCALE * layout.DENSE_SCALE,
            "output": outputs[:, :HIDDEN],
        }
        if self._network == CHAMPION:
            fields["rows"] = net[:, : matrix.dense_rows] * layout.ROW_SCALE
            fields["draw_output"] = outputs[:, HIDDEN:]
        else:
            fields["rows"] = _folded(net, Geometry(self._network)) * layout.ROW_SCALE
        weights = blank_weights(self._network)
        for field, values in fields.items():
            limits = np.iinfo(weights[field].dtype)
            weights[field] = np.rint(values).clip(limits.min, limits.max)
        return weights


def _rescaled(net: NDArray[np.float32], matrix: Matrix) -> NDArray[np.float32]:
    """Return an equal network whose first layer fills a byte's range, and so rounds best."""
    net = net.copy()
    rows, dense = net[:, : matrix.dense_rows], net[:, matrix.dense_rows : matrix.bias_row]
    largest = np.abs(rows).max(axis=1, keepdims=True, initial=1)
    factors = np.iinfo(np.int8).max / layout.ROW_SCALE / largest
    rows *= factors
    dense /= factors
    return net


def _folded(net: NDArray[np.float32], board: Geometry) -> NDArray[np.float32]:
    """Return the board's first layer, with each piece's row added to the ranks that hold it."""
    rows = net[:, :PIECE_ROWS].copy()
    for hole in board.holes:
        rank, file = divmod(hole, geometry.WIDTH)
        for owner in (0, 1):
            patterns = np.flatnonzero(np.arange(3**geometry.WIDTH) // 3**file % 3 == owner + 1)
            piece_row = PIECE_ROWS + 2 * (rank * STRIDE + file) + owner
            rows[:, STARTS[rank] + patterns] += net[:, None, piece_row]
    spans = zip(STARTS, INPUT_SIZES[board], strict=True)
    return np.concatenate([rows[:, start : start + size] for start, size in spans], axis=1)
