"""The Universal Game Interface (UGI), a line-based text protocol like chess's UCI."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engine import search
from engine.levels import LEVELS
from engine.rules import NIGER, Game, Rules, Side, play
from engine.rules.errors import quoted
from engine.search.layout import MAX_DEPTH
from engine.search.movegen import MAX_PERFT_DEPTH
from engine.search.player import book_line, level_limits, level_search
from engine.search.searcher import Limits, Line, TranspositionTable
from engine.search.weights import Weights, check_weights, read_weights

MAX_LINE = 100_000
CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}
GO_NUMBERS = ("depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "movestogo")
# These limits ask for a search, where a time limit only asks for a move.
SEARCH_LIMITS = {"depth", "nodes", "infinite"}
MOVES_LEFT = 20
LAG_MS = 20
QUIT_GRACE_SECONDS = 2  # This lets a script pipe in `go` and `quit` together.


@dataclass(frozen=True)
class Options:
    rules: Rules = NIGER
    level: str = "champion"
    seed: int = 0
    clock: str = "wall"
    weights: Weights | None = None
    own_book: bool = True

    def changed(self, name: str, value: str) -> "Options":
        match name.lower():
            case "rules":
                return replace(self, rules=Rules.parse(value))
            case "level":
                return replace(self, level=_one_of("Level", value, LEVELS))
            case "seed":
                return replace(self, seed=_number("Seed", value))
            case "clock":
                return replace(self, clock=_one_of("Clock", value, CLOCKS))
            case "weights":
                return replace(self, weights=read_weights(Path(value)) if value else None)
            case "ownbook":
                return replace(
                    self, own_book=_one_of("OwnBook", value, ("true", "false")) == "true"
                )
        raise ValueError(f"unknown option {quoted(name)}")


def _one_of(name: str, value: str, choices: Iterable[str]) -> str:
    if value.lower() not in choices:
        raise ValueError(f"{name} cannot be {quoted(value)}; choose from {', '.join(choices)}")
    return value.lower()


def _number(name: str, text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise ValueError(f"{name} needs a whole number of up to 20 digits; got {quoted(text)}")
    return int(text)


def _read_go(words: list[str]) -> dict[str, int]:
    go_options, rest = {}, iter(words)
    for word in rest:
        if word == "infinite":
            go_options[word] = 1
        elif word in GO_NUMBERS:
            go_options[word] = max(_number(word, next(rest, "")), 0 if word.endswith("inc") else 1)
        else:
            raise ValueError(f"go does not know {quoted(word)}")
    return go_options


def _milliseconds(go_options: dict[str, int], turn: Side) -> float | None:
    """Return the time allowed for this move, or None if `go` set no time limit."""
    allowed: list[float] = [go_options["movetime"]] if "movetime" in go_options else []
    player = f"p{turn + 1}"
    if left := go_options.get(f"{player}time"):
        share = (
            left / go_options.get("movestogo", MOVES_LEFT)
            + go_options.get(f"{player}inc", 0) * 0.75
        )
        allowed.append(min(share, (left - LAG_MS) / 2))
    return min(allowed, default=None)


def _info(line: Line, nodes: int, seconds: float) -> str:
    return (
        f"info depth {line.depth} score cp {line.score} nodes {nodes}"
        f" nps {int(nodes / max(seconds, 1e-6))} time {int(seconds * 1000)}"
        f" pv {' '.join(map(str, line.moves))}"
    )


class Engine:
    """A UGI session. A bad command changes nothing and is answered with `info string error:`."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._write_lock = write, threading.Lock()
        self._options = Options()
        self._game = Game()
        self._tables: dict[Side, TranspositionTable] = {}
        self._search_thread: threading.Thread | None = None
        self._is_infinite = False
        self._stop = threading.Event()

    def run(self, lines: Iterable[str]) -> None:
        """Handle commands until `quit` or the end of `lines`."""
        try:
            for line in lines:
                if line.split() == ["quit"]:
                    self._quit()
                    break
                try:
                    self._handle(line)
                except ValueError as error:
                    self._send(f"info string error: {error}")
            self._finish_search()
        finally:
            self._stop.set()

    def _quit(self) -> None:
        if self._search_thread and not self._is_infinite:
            self._search_thread.join(QUIT_GRACE_SECONDS)
        self._stop.set()

    def _send(self, line: str) -> None:
        with self._write_lock:
            self._write(line)

    def _handle(self, line: str) -> None:
        if len(line.rstrip("\r\n")) > MAX_LINE:
            raise ValueError(f"a command is at most {MAX_LINE} characters long")
        match line.split():
            case []:
                pass
            case ["ugi"]:
                self._identify()
            case ["isready"]:
                search.prepare()
                self._send("readyok")
            case ["stop"]:
                self._stop.set()
                self._finish_search()
            case ["query", question]:
                self._send(f"response {self._answer(question)}")
            case ["uginewgame"]:
                self._reset(self._options)
            case ["setoption", "name", name, "value", *value]:
                self._reset(self._options.changed(name, " ".join(value)), keep_game=True)
            case ["position", *words]:
                self._game = self._read_position(words)
            case ["go", "perft", depth]:
                self._perft(_number("perft", depth))
            case ["go", *words]:
                self._go(_read_go(words))
            case _:
                raise ValueError(f"unknown command {quoted(line.strip())}")

    def _identify(self) -> None:
        self._send("id name Dara")
        self._send("id author the Dara project")
        self._send("option name Rules type string default niger")
        self._send(f"option name Level type combo default champion var {' var '.join(LEVELS)}")
        self._send(f"option name Seed type spin default 0 min 0 max {2**63 - 1}")
        self._send(f"option name Clock type combo default wall var {' var '.join(CLOCKS)}")
        self._send("option name Weights type string default")
        self._send("option name OwnBook type check default true")
        self._send("ugiok")

    def _answer(self, question: str) -> str:
        outcome = self._game.outcome
        result = "draw" if not outcome or outcome.winner is None else f"p{outcome.winner + 1}win"
        answers = {
            "p1turn": str(self._game.position.turn is Side.BLACK).lower(),
            "gameover": str(outcome is not None).lower(),
            "result": result if outcome else "none",
        }
        return answers[_one_of("query", question, answers)]

    def _reset(self, options: Options, keep_game: bool = False) -> None:
        self._finish_search()
        if not keep_game or options.rules != self._game.rules:
            self._game = Game(options.rules)
        self._options, self._tables = options, {}

    def _read_position(self, words: list[str]) -> Game:
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                game = Game(self._options.rules)
            case ["fen", *fields]:
                game = Game.from_text(self._options.rules.in_full(), " ".join(fields))
            case _:
                raise ValueError("position needs startpos, or fen and a position")
        moves = words[split + 1 :]
        # A match sends the whole game on every turn, so validate only the new moves.
        known = [str(move) for move in self._game.moves]
        if game.start == self._game.start and moves[: len(known)] == known:
            game, moves = self._game, moves[len(known) :]
        for move in moves:
            game = game.push(move)
        return game

    def _perft(self, depth: int) -> None:
        if not 1 <= depth <= MAX_PERFT_DEPTH:
            raise ValueError(f"perft needs a depth from 1 to {MAX_PERFT_DEPTH}")
        self._finish_search()
        position, rules, total = self._game.position, self._game.rules, 0
        for move in search.generated_moves(position, rules):
            leaves = search.perft(play(position, move, rules), rules, depth - 1)
            self._send(f"{move}: {leaves}")
            total += leaves
        self._send(f"Nodes searched: {total}")

    def _go(self, go_options: dict[str, int]) -> None:
        self._finish_search()
        if self._game.outcome:
            self._send("info string error: the game is over")
            self._send("bestmove none")
            return
        if self._options.weights is not None:
            check_weights(self._options.weights, self._game.rules)
        if line := self._book_line(go_options):
            self._send(_info(line, 0, 0))
            self._send(f"bestmove {line.moves[0]}")
            return
        search.prepare()
        self._stop.clear()
        self._is_infinite = "infinite" in go_options
        self._search_thread = threading.Thread(
            target=self._search, args=(self._game, go_options), daemon=True
        )
        self._search_thread.start()

    def _book_line(self, go_options: dict[str, int]) -> Line | None:
        options = self._options
        # The book would hide the opinions of the weights that are being tried.
        if not options.own_book or options.weights is not None or SEARCH_LIMITS & {*go_options}:
            return None
        return book_line(self._game, options.level, options.seed)

    def _finish_search(self) -> None:
        """Stop an infinite search, but let a limited one finish, so that commands can be piped."""
        if self._is_infinite:
            self._stop.set()
        if self._search_thread:
            self._search_thread.join()

    def _table_for(self, side: Side) -> TranspositionTable:
        """Return the side's own table. With contempt, a draw's score depends on who searches."""
        if side not in self._tables:
            self._tables[side] = TranspositionTable()
        return self._tables[side]

    def _search(self, game: Game, go_options: dict[str, int]) -> None:
        options, level = self._options, LEVELS[self._options.level]
        clock = CLOCKS[options.clock]
        started, allowed = clock(), _milliseconds(go_options, game.position.turn)

        def interrupt() -> bool:
            late = allowed is not None and (clock() - started) * 1000 >= allowed
            return late or self._stop.is_set()

        limits, table = level_limits(level), None
        # Only Champion has no fixed depth, so a limit in `go` replaces its own limits.
        if level.depth is None and (allowed is not None or SEARCH_LIMITS & {*go_options}):
            limits = Limits()
            table = self._table_for(game.position.turn)
        depth = min(go_options.get("depth", MAX_DEPTH), limits.depth or MAX_DEPTH)
        limits = replace(
            limits, depth=depth, nodes=go_options.get("nodes", limits.nodes), interrupt=interrupt
        )
        running = level_search(game, level, options.seed, limits, table, options.weights)
        with suppress(BrokenPipeError):  # The client has closed its end of the pipe.
            for (best,) in running.deepen():
                self._send(_info(best, running.nodes, clock() - started))
            if self._is_infinite:
                self._stop.wait()
            self._send(f"bestmove {best.moves[0]}")
