"""Iterative deepening, which calls the kernel once for each depth."""

import ctypes
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from engine.rules import NIGER, Game, Move
from engine.search.encoding import (
    decode_move,
    encode_holes,
    encode_move,
    encode_position,
    encode_rules,
)
from engine.search.layout import CHAMPION, MAX_DEPTH, MAX_PAST, PROVEN, STATE, WIN
from engine.search.native import KERNEL
from engine.search.pacing import Pace
from engine.search.weights import Weights, check_weights, network_of, shipped_weights

UNLIMITED = 1 << 62
# Champion's network sees a draw coming in time to find a better way, so it shuns one more.
OWN_NETWORK_CONTEMPT = 2
_INTERRUPT = ctypes.CFUNCTYPE(ctypes.c_int64)


@dataclass(frozen=True, slots=True)
class Line:
    """A principal variation. `score` is for the side to move: 0 is level, 100 a clear advantage."""

    moves: tuple[Move, ...]
    score: int
    depth: int

    @property
    def win_in(self) -> int | None:
        """The plies to a proven win, or None."""
        return WIN - self.score if self.score >= PROVEN else None

    @property
    def loss_in(self) -> int | None:
        """The plies to a proven loss, or None."""
        return WIN + self.score if self.score <= -PROVEN else None


@dataclass(frozen=True, slots=True)
class Limits:
    """The search ends at the first limit that it reaches, but always completes depth 1."""

    depth: int | None = None
    nodes: int | None = None
    interrupt: Callable[[], bool] | None = None
    usual_nodes: int | None = None
    """The typical node budget, which `Pace` scales to decide when to stop."""


@dataclass(frozen=True, slots=True)
class SearchOptions:
    """How to search. `layout.STATE` describes the options, and `learned` selects the network."""

    selective: bool = True
    learned: bool = True
    settle_plies: int = 2
    blind_spots: int = 0
    contempt: int = 0
    narrow: bool = False
    champion: bool = False
    """Whether to use Champion's network under the rules that it knows."""


class TranspositionTable:
    """A transposition table for one search at a time. The OS allocates its pages as it fills."""

    def __init__(self, bits: int = 19) -> None:
        self.words = np.zeros(2 << bits, np.int64)
        self.mask = (1 << bits) - 1

    @staticmethod
    def sized_for(limits: Limits) -> "TranspositionTable":
        return TranspositionTable(TranspositionTable.bits_for(limits))

    @staticmethod
    def bits_for(limits: Limits) -> int:
        by_depth = 5 + 2 * (limits.depth or MAX_DEPTH)
        by_nodes = ((limits.nodes or UNLIMITED) // 8).bit_length()
        return max(8, min(by_depth, by_nodes, 19))


class Search:
    """One search of `game`'s position. `candidates` maps each root move to a score bonus."""

    def __init__(
        self,
        game: Game,
        candidates: Mapping[Move, int],
        limits: Limits,
        options: SearchOptions,
        table: TranspositionTable | None = None,
        weights: Weights | None = None,
    ) -> None:
        self._limits = limits
        self._pace = Pace(limits.usual_nodes, game.position) if limits.usual_nodes else None
        self._table = table or TranspositionTable.sized_for(limits)
        self._interrupt = _INTERRUPT(limits.interrupt) if limits.interrupt else None
        self._state = state = np.zeros((), STATE)
        rules = encode_rules(game.rules)
        positions = game.repeatable[: -MAX_PAST - 2 : -1]
        state["boards"][: len(positions)] = [encode_position(each, rules) for each in positions]
        state["past_count"] = len(positions) - 1
        state["root_count"] = len(candidates)
        state["root_moves"][: len(candidates)] = [encode_move(move) for move in candidates]
        state["root_bonus"][: len(candidates)] = list(candidates.values())
        network = CHAMPION if options.champion and game.rules == NIGER else game.rules.board
        self._weights = shipped_weights(network) if weights is None else weights
        check_weights(self._weights, game.rules)
        state["is_champions"] = network_of(self._weights) == CHAMPION
        state["network"] = self._weights.ctypes.data if options.learned else 0
        state["selective"] = options.selective
        state["narrow"] = options.narrow
        state["settle_plies"] = options.settle_plies
        state["contempt"] = options.contempt * (
            OWN_NETWORK_CONTEMPT if state["is_champions"] else 1
        )
        state["blind_spots"] = encode_holes(options.blind_spots)
        state["table"], state["table_mask"] = self._table.words.ctypes.data, self._table.mask
        state["node_limit"] = UNLIMITED

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    def deepen(self, lines: int = 1) -> Iterator[list[Line]]:
        """Yield the best `lines` after each depth, until a limit is reached or all are proven."""
        state = self._state
        lines = min(lines, int(state["root_count"]))
        for depth in range(1, min(self._limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
            found = [line for rank in range(lines) if (line := self._line(rank, depth))]
            # An unfinished iteration can improve a single best move. With several lines it would
            # rank scores from different depths, so it is discarded.
            if len(found) == lines and (lines == 1 or not state["stopped"]):
                yield sorted(found, key=lambda line: -line.score)
            if state["stopped"] or all(WIN - abs(line.score) <= depth for line in found):
                return
            self._apply_limits()
            if self._pace and self._budget_is_spent(self._pace, found[0]):
                return

    def _budget_is_spent(self, pace: Pace, best: Line) -> bool:
        # A half-depth search is cheap, and shows whether the second-best move is close.
        second = self._line(1, best.depth // 2 + 1)
        if second is None or (second.loss_in and not best.loss_in):
            return True
        pace.update(best.moves[0], best.score, lead=best.score - second.score)
        return self.nodes >= pace.nodes

    def _apply_limits(self) -> None:
        self._state["node_limit"] = min(self._limits.nodes or UNLIMITED, UNLIMITED)
        self._state["next_poll"] = 0
        if self._interrupt:
            self._state["interrupt"] = ctypes.cast(self._interrupt, ctypes.c_void_p).value

    def _line(self, rank: int, depth: int) -> Line | None:
        state = self._state
        state["root_first"] = rank
        length = KERNEL.call("iterate", state.ctypes.data, depth)
        moves = tuple(decode_move(code) for code in state["pv"][0, :length].tolist())
        return Line(moves, int(state["score"]), depth) if moves else None
