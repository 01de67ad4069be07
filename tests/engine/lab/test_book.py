"""Building the book and the fair starts, at a tiny size."""

import random
from collections import Counter

import pytest

from engine.book import Book, Results, shipped_book
from engine.book.choice import choose_drop
from engine.book.keys import EMPTY, key_of, keys_after
from engine.book.starts import read_starts
from engine.book.storage import Row, encode
from engine.lab.book import searches
from engine.lab.book.games import POLICY, Played, missing_openings, with_results
from engine.lab.book.starts import Candidate, Pool
from engine.lab.book.tree import Tree
from engine.rules import NIGER, PRESETS, Game, Move
from tests.engine.cli.test_tools import dara

SMALL = ("--positions", "40", "--nodes", "300", "--games", "3", "--game-nodes", "100")


def build(path, *more):
    return dara("book", "--out", str(path), *SMALL, *more)


def test_a_build_resumes_after_a_kill_and_is_the_same_on_any_threads(tmp_path, monkeypatch):
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    build(whole, "--threads", "1")
    book = Book(whole.read_bytes())
    assert 48 < len(book) <= 51  # A fifth more for long lines, and up to one for each game.
    assert book.entry(NIGER.start).results.games == 3

    def fail(*_):
        raise ValueError("stopped")

    with monkeypatch.context() as patch:
        patch.setattr("engine.lab.book.build.with_models", fail)
        assert "stopped" in build(resumed, "--threads", "3").output
    with (tmp_path / "resumed.checkpoint").open("a") as checkpoint:
        checkpoint.write('["half a li')
    monkeypatch.setattr(searches, "equivalent_moves", fail)  # No position is searched again.
    build(resumed, "--threads", "3")
    assert resumed.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.iterdir()) == [resumed, whole]


@pytest.mark.parametrize(
    ("content", "cause"), [("notes", "unknown"), ("Dara checkpoint niger [0]\n", "another engine")]
)
def test_a_foreign_checkpoint_is_refused_and_kept(tmp_path, content, cause):
    (tmp_path / "book.checkpoint").write_text(content)
    assert cause in build(tmp_path / "book").output
    assert (tmp_path / "book.checkpoint").read_text() == content


def backed_up(reply):
    """Return the scores of three first drops, of which only the best was followed."""
    tree = Tree()
    tree.add(EMPTY, {8: 40, 13: 30, 0: -50})
    tree.add(keys_after(EMPTY, [8])[8], {14: reply})
    return list(tree.backed_up()[EMPTY].values())


def test_drops_that_were_not_followed_still_count_and_share_half_of_the_drift():
    assert backed_up(-60) == [60, 37, -43]
    assert backed_up(20) == [-20, -3, -83]


class MadeUpScores:
    """Stands in for the searches. Each drop is worth less than the one before."""

    def run(self, _function, calls):
        for position, _ in calls:
            moves = Game.from_text(position=position).legal_moves
            yield {str(move): -30 * rank for rank, move in enumerate(moves)}


def test_a_clear_main_line_goes_deep(monkeypatch):
    monkeypatch.setattr("engine.lab.book.tree.MAIN_SHARE", 1)
    tree = Tree()
    list(tree.grow(150, 0, MadeUpScores()))
    book = Book(encode({key: Row(scores) for key, scores in tree.backed_up().items()}))
    assert len(book) == 150
    assert len(book.main_line(NIGER.start)) >= 10


def test_deepening_gives_every_first_drop_a_long_line_within_its_limit():
    tree = Tree()
    list(tree.grow(1, 0, MadeUpScores()))
    tree.deepen(5, 0, MadeUpScores())
    assert len(tree.searched) == 6
    tree.deepen(2_000, 0, MadeUpScores())
    book = Book(encode({key: Row(scores) for key, scores in tree.backed_up().items()}))
    assert min(len(book.main_line(Game().push(move).position)) for move in Game().legal_moves) >= 9


def test_every_position_of_the_main_line_gets_games():
    book, game = shipped_book(), Game()
    counts = Counter(
        key
        for each in missing_openings(book, [], 250, random.Random(1))
        for key in Played(each.forced, "draw", each.drops).counts_for
    )
    for drop in book.main_line(game.position):
        assert counts[key_of(game.position)] >= 5
        game = game.push(drop)


def test_games_that_end_the_drops_alike_count_once_in_any_order_or_mirror_image():
    whole = shipped_book().model_game(NIGER.start)
    drops = whole[:24]
    reordered = (drops[2], drops[1], drops[0], *drops[3:])
    turned = tuple(Move(None, 29 - drop.target) for drop in drops)
    played = [Played(0, "black", each) for each in (whole, reordered, turned, drops[:23])]
    played.append(Played(0, "draw", drops))
    counted = [with_results({EMPTY: {}}, played, each)[EMPTY].results for each in (True, False)]
    assert counted == [(4, 1, 0), (2, 1, 0)]


def test_the_rounds_count_repeats_and_the_file_does_not(tmp_path, monkeypatch):
    counted = []

    def always_the_same(book, drops, side, nodes, seed):
        counted.append(book.entry(NIGER.start).results.games)
        return ["draw", "a1"]

    monkeypatch.setattr("engine.lab.book.build.play_game", always_the_same)
    build(tmp_path / "book", "--games", "21")
    assert counted[-1] == 20
    assert Book((tmp_path / "book").read_bytes()).entry(NIGER.start).results == (0, 1, 0)


def test_later_rounds_avoid_the_first_drops_that_lost(tmp_path, monkeypatch):
    firsts = []

    def only_the_first_choice_loses(book, drops, side, nodes, seed):
        if drops or side != 0:
            return ["draw", *(drops or ["a1"])]
        game = Game().push(choose_drop(book, NIGER.start, seed, POLICY).move)
        firsts.append(key_of(game.position))
        return ["white" if firsts[-1] == firsts[0] else "black", str(game.moves[0])]

    monkeypatch.setattr("engine.lab.book.build.play_game", only_the_first_choice_loses)
    assert "Wrote" in build(tmp_path / "book", "--games", "120", "--threads", "1").output
    assert firsts[0] not in firsts[-20:]


def test_a_third_as_many_rounds_have_the_book_on_both_sides(tmp_path, monkeypatch):
    begun = []

    def draw(book, drops, side, nodes, seed):
        begun.append((side, len(drops)))
        return ["draw", *(drops or ["a1"])]

    monkeypatch.setattr("engine.lab.book.build.play_game", draw)
    monkeypatch.setattr("engine.lab.book.build.missing_openings", lambda *_: [])
    build(tmp_path / "book", "--games", "60", "--threads", "1")
    assert [side is None and drops >= 2 for side, drops in begun] == [False] * 60 + [True] * 20


def pool_of(*results):
    return Pool(
        [Candidate((Move(None, n),), 0.5, Results(*each)) for n, each in enumerate(results)]
    )


def test_the_starts_kept_are_level_together_and_rarely_drawn():
    pool = pool_of((0, 6, 0), (6, 0, 0), (4, 0, 2), (4, 0, 2), (2, 0, 4), (2, 0, 4), (0, 0, 6))
    assert [each.results for each in pool.choose(2)] == [(4, 0, 2), (2, 0, 4)]
    assert pool_of(*[(5, 0, 1)] * 8).choose(2) == []
    assert pool.choose(8) == []


def test_starts_join_those_of_other_rules(tmp_path):
    out = tmp_path / "starts.json"
    out.write_text('{"open": ["a1 c3"]}')
    small = ("--count", "2", "--candidates", "4", "--games", "1", "--nodes", "1000")
    assert "Wrote" in dara("starts", "--out", str(out), "--rules", "dili", *small).output
    assert {rules: len(each) for rules, each in read_starts(out).items()} == {
        PRESETS["open"]: 1,
        PRESETS["dili"]: 2,
    }
    out.write_text("[]")
    assert "does not hold fair starts" in dara("starts", "--out", str(out)).output
