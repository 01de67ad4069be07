"""What must hold of any full book, whatever its numbers."""

import random
from collections import Counter
from functools import reduce

import pytest

from engine.analysis import winning_chances
from engine.book import Book, Drop, Results, canonical, shipped_book
from engine.book.choice import CHAMPIONS_POLICY, REFUTING_GAMES, choose_drop, is_refuted, worths
from engine.book.keys import EMPTY, keys_after
from engine.book.reader import SHIPPED
from engine.book.starts import fair_start, has_fair_starts, shipped_starts
from engine.book.storage import Row, encode
from engine.lab.book.games import follow_book
from engine.review.grading import MIN_COST
from engine.rules import NIGER, PRESETS, Game, Move, Rules, Side, parse_position, play
from engine.rules.symmetry import position_images
from engine.search import choose_move
from engine.search.searcher import Search

BOOK = shipped_book()
SAMPLE = random.Random(1).sample(list(BOOK), 40)


def after(moves, game=None):
    return reduce(Game.push, moves, game or Game())


def test_it_is_large_in_positions_and_small_in_bytes():
    assert len(BOOK) >= 10_000
    assert SHIPPED.stat().st_size < 500_000


def test_it_has_every_position_of_up_to_three_drops():
    # These are the counts up to mirror images.
    made = [24 - sum(position.hands) for position in BOOK]
    assert [made.count(drops) for drops in range(4)] == [1, 9, 225, 3078]


def test_every_legal_drop_is_scored_as_the_position_that_it_leads_to():
    for position in [NIGER.start, *SAMPLE]:
        game = Game(NIGER, (random.Random(str(position)).choice(position_images(position)),))
        entry = BOOK.entry(game.position)
        assert sorted(drop.move.target for drop in entry.drops) == [
            move.target for move in game.legal_moves
        ]
        scores = [drop.score for drop in entry.drops]
        assert (entry.score, scores) == (max(scores), sorted(scores, reverse=True))
        assert BOOK.main_line(game.position)[0] == entry.drops[0].move
        for drop in entry.drops:
            if reply := BOOK.entry(game.push(drop.move).position):
                assert (drop.score, drop.results) == (-reply.score, reply.results)


def test_model_games_are_played_to_the_end_in_every_mirror_image():
    for drops in (1, 2, 3):
        for image in position_images(after(BOOK.model_game(NIGER.start)[:drops]).position):
            outcome = after(BOOK.model_game(image), Game(NIGER, (image,))).outcome
            results = BOOK.entry(image).results
            assert results[("black", "draw", "white").index(outcome.result)] == max(results)


@pytest.mark.parametrize("rest", ["b 11 12 0", "w 10 12 0", "w 11 11 0"])
def test_the_same_pieces_with_another_turn_or_hand_are_not_in_it(rest):
    position = parse_position(f"....../....../..b.../....../...... {rest}")
    assert (BOOK.entry(position), BOOK.main_line(position), BOOK.model_game(position)) == (
        None,
        (),
        (),
    )
    assert PRESETS["dala"].start not in BOOK


def test_champion_plays_its_first_drops_without_a_search(monkeypatch):
    monkeypatch.delattr(Search, "deepen")
    for seed in range(60):
        game = Game()
        for _ in range(4):
            drop = choose_drop(BOOK, game.position, seed)
            assert choose_move(game, "champion", seed) == drop.move
            game = game.push(drop.move)


def test_champions_lines_are_varied_and_a_review_would_mark_none_of_their_drops():
    games = [follow_book(BOOK, Game(), seed, CHAMPIONS_POLICY) for seed in range(200)]
    for game in games:
        for position, move in zip(game.positions, game.moves, strict=False):
            entry = BOOK.entry(position)
            [played] = (drop for drop in entry.drops if drop.move == move)
            assert winning_chances(entry.score) - winning_chances(played.score) < MIN_COST
    firsts = Counter(canonical(game.positions[1]) for game in games)
    fourths = Counter(canonical(game.positions[4]) for game in games)
    assert len(firsts) >= 5
    assert max(firsts.values()) <= len(games) / 3
    assert max(fourths.values()) <= len(games) / 6
    assert len({canonical(game.positions[4]) for game in games[:60]}) >= 12


@pytest.mark.parametrize("first", ["b2", "c2", "b3", "c3", "c1"])
def test_results_never_talk_champion_into_an_answer_that_a_review_would_mark(first):
    game = Game().push(first)
    chances = {drop.move: winning_chances(drop.score) for drop in BOOK.entry(game.position).drops}
    answers = {choose_move(game, "champion", seed) for seed in range(50)}
    assert max(chances.values()) - min(map(chances.get, answers)) < MIN_COST


def test_no_drop_that_scores_well_is_refuted_by_its_games():
    reached = [NIGER.start]
    for position in reached:
        entry = BOOK.entry(position)
        for drop in entry.drops:
            if drop.score >= -CHAMPIONS_POLICY.max_loss:
                assert not is_refuted(drop, position.turn)
            following = canonical(play(position, drop.move, NIGER))
            if drop.results.games >= REFUTING_GAMES and following not in reached:
                reached.append(following)
    assert len(reached) > 10


def test_the_most_that_champion_gives_away_is_below_a_reviews_least_mark():
    half = CHAMPIONS_POLICY.max_loss / 2  # Chances change fastest around a level score.
    assert winning_chances(half) - winning_chances(-half) < MIN_COST


@pytest.mark.parametrize(("losses", "choice"), [(23, "b2"), (24, "c1")])
def test_champion_gives_away_more_only_to_avoid_a_refuted_drop(losses, choice):
    b2, c1 = (Move.parse(name).target for name in ("b2", "c1"))
    rows = {EMPTY: Row({b2: 30, c1: 0})}
    rows[keys_after(EMPTY, [b2])[b2]] = Row({0: -30}, Results(0, 0, losses))
    picks = Counter(str(choose_drop(Book(encode(rows)), NIGER.start, n).move) for n in range(40))
    assert picks.most_common(1)[0][0] == choice


def favourite(*drops):
    """Return the best of these first drops, each a score with Black's wins and losses."""
    each = worths(
        tuple(
            Drop(Move(None, 0), score, Results(wins, 0, losses)) for score, wins, losses in drops
        ),
        Side.BLACK,
    )
    return each.index(max(each))


def test_results_decide_between_close_drops_but_one_game_does_not():
    assert favourite((40, 0, 0), (20, 0, 0)) == 0
    assert favourite((40, 0, 1), (20, 1, 0)) == 0
    assert favourite((40, 10, 10), (20, 15, 5)) == 1


def test_an_untried_drop_gets_no_credit_for_the_favourites_games():
    assert favourite((0, 300, 100), (0, 2, 18), (20, 0, 0)) == 0


@pytest.mark.parametrize("rules", shipped_starts(), ids=str)
def test_there_are_a_hundred_different_legal_starts(rules):
    games = [after(start, Game(rules)) for start in shipped_starts()[rules]]
    assert len({canonical(game.position) for game in games}) == len(games) >= 100
    drawn = [after(fair_start(rules, seed), Game(rules)).position for seed in range(20)]
    assert {canonical(each) for each in drawn} <= {canonical(game.position) for game in games}
    assert len(set(drawn)) > 15
    assert fair_start(rules, 3) == fair_start(Rules.parse(rules.in_full()), 3)


def test_the_book_finds_every_start_level():
    for *first, last in shipped_starts()[NIGER]:
        [drop] = (each for each in BOOK.entry(after(first).position).drops if each.move == last)
        assert 0.46 <= winning_chances(drop.score) <= 0.54


def test_other_rules_have_no_starts():
    rules = Rules.parse("niger,take-from=rim,no-return=on")
    assert has_fair_starts(NIGER) and not has_fair_starts(rules)
    with pytest.raises(ValueError, match="no fair starts"):
        fair_start(rules, 1)
