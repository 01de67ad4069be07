"""Every claim of the guide holds in the shipped book, and on the board."""

import pytest

from engine.book import canonical, shipped_book
from engine.review.grading import COSTS, MIN_COST, Grade
from engine.review.rows import rows_blocked_by
from engine.rules import PIECES, START, Game, Move, Side
from engine.rules.geometry import HOLE_NAMED, WIDTH, holes_in
from games.openings.chances import chances_by_drop, good_drops
from games.openings.guide import ANSWERED_DROPS
from games.openings.guide_points import POINTS, Claim
from games.openings.names import NAMED_DROPS, NAMES, name_at
from tests.games.people import Visitor
from tests.harness.markup import parse

HOLES = START.board.holes
ROWS = sorted({row for hole in HOLES for row in rows_blocked_by(START, Move(None, hole))})
INNER = [Move.parse(file + rank) for file in "bcde" for rank in "234"]
NETS = {
    sum(1 << hole for hole in HOLES if (hole % WIDTH + slope * (hole // WIDTH)) % 3 == offset)
    for slope in (1, -1)
    for offset in range(3)
}
CLEARLY = 0.03  # A smaller gap between two drops may be the search's noise.
NEARLY = 0.04


def mask(names):
    return sum(1 << HOLE_NAMED[name] for name in names.split())


def nets_with(holes):
    return [net for net in NETS if net & holes == holes]


def touch_diagonally(one, other):
    return {abs(a - b) for a, b in zip(divmod(one, WIDTH), divmod(other, WIDTH), strict=True)} == {
        1
    }


def cost(position, move):
    chances = chances_by_drop(position)
    return max(chances.values()) - chances[move]


def every_drop_is_good(game, first=0):
    pairs = list(zip(game.positions, game.moves, strict=False))[first:]
    return all(cost(position, move) < MIN_COST for position, move in pairs)


def holds(claim, point):
    game = Game.from_text(moves=point.line.split())
    before, move, marks = game.positions[-2], game.moves[-1], mask(point.marks)
    rival_move = Move.parse(point.rival or str(move))
    drop, rival = 1 << move.target, 1 << rival_move.target
    own, theirs = before.pieces[before.turn], before.pieces[before.turn.other]
    gap = cost(before, move) - cost(before, rival_move)
    match claim:
        case Claim.MARKS_COMPLETE_A_NET:
            return own | drop | marks in NETS and not marks & theirs
        case Claim.EVERY_DROP_IS_GOOD:
            return every_drop_is_good(game)
        case Claim.EVERY_FIRST_DROP_IS_GOOD:
            return len(good_drops(START)) == len(HOLES)
        case Claim.RIVAL_IS_WORST:
            chances = chances_by_drop(before)
            return chances[rival_move] == min(chances.values()) and -gap >= CLEARLY
        case Claim.RIVAL_IS_NEARLY_EQUAL:
            return abs(gap) < NEARLY
        case Claim.RIVAL_HAS_TWICE_THE_GOOD_ANSWERS:
            instead = game.rewound(len(game.moves) - 1).push(rival_move)
            return len(good_drops(instead.position)) >= 2 * len(good_drops(game.position))
        case Claim.DROP_IS_CLEARLY_BEST:
            others = set(chances_by_drop(before)) - {move}
            return all(cost(before, each) >= CLEARLY for each in others)
        case Claim.WHITE_HAS_FEWER_GOOD_DROPS:
            most = max(len(good_drops(Game().push(each).position)) for each in INNER)
            return most < len(good_drops(START))
        case Claim.WHITES_BEST_SECOND_DROP_MOSTLY_KEEPS_TO_A_NET:
            kept = [
                bool(nets_with(each.pieces[each.turn] | 1 << good_drops(each)[0].target))
                for each in shipped_book()
                if sum(each.hands) == 2 * PIECES - 3
            ]
            return sum(kept) / len(kept) > 3 / 4
        case Claim.DROP_TOUCHES_DIAGONALLY:
            return touch_diagonally(move.target, game.moves[-2].target)
        case Claim.DIAGONAL_ANSWERS_TO_INNER_HOLES_ARE_MISTAKES:
            return all(
                cost(Game().push(first).position, Move(None, hole)) >= COSTS[Grade.MISTAKE]
                for first in INNER
                for hole in HOLES
                if touch_diagonally(first.target, hole)
            )
        case Claim.DROP_IS_A_MISTAKE:
            return gap >= COSTS[Grade.MISTAKE] and cost(before, rival_move) < MIN_COST
        case Claim.DROP_IS_ON_THEIR_NET:
            return bool(nets_with(theirs | drop)) and not nets_with(theirs | rival)
        case Claim.ONLY_RIVAL_KEEPS_TO_A_NET:
            return bool(nets_with(own | rival)) and not nets_with(own | drop)
        case Claim.DROP_BLOCKS_MORE_ROWS:
            return len(rows_blocked_by(before, move)) > len(rows_blocked_by(before, rival_move))


@pytest.mark.parametrize(
    ("point", "claim"),
    [(point, claim) for point in POINTS for claim in point.claims],
    ids=lambda each: each.name if isinstance(each, Claim) else each.line,
)
def test_each_claim_holds(point, claim):
    assert holds(claim, point)


def test_the_six_nets_are_the_only_ten_holes_that_block_every_row():
    def blocking(holes):
        # Two pieces on each rank are the least that block it, so ten leave none to spare.
        if any((holes >> start & 0b111111).bit_count() > 2 for start in HOLES[::WIDTH]):
            return set()
        row = next((row for row in ROWS if not row & holes), None)
        if row is None:
            return {holes}
        return set().union(*(blocking(holes | 1 << hole) for hole in holes_in(row)))

    assert blocking(0) == NETS
    assert [net.bit_count() for net in NETS] == [10] * 6


def test_the_page_gives_the_books_figures():
    page = parse(Visitor().get("/openings/guide"))
    c2, c3 = (round(100 * chances_by_drop(START)[Move.parse(name)]) for name in ("c2", "c3"))
    assert f"{c2}% after c2, and {c3}% after c3." in page.text
    good = {name: good_drops(Game().push(name).position) for name in ("b2", "c2", "c3")}
    assert f"White has {len(good['c3'])} good answers to c3." in page.text
    assert f"Answer b2 with {good['b2'][0]}, c2 with {good['c2'][0]}," in page.text
    assert " ".join(map(str, shipped_book().main_line(START)[:4])) in page.text
    for point, figure in zip(POINTS, page.select("figure"), strict=True):
        marked = good[point.line] if point.marks_good_answers else point.marks.split()
        assert len(figure.select(".hint-to")) == len(marked)
        if point.rival:
            assert (point.rival == point.marks) == (Claim.DROP_IS_A_MISTAKE in point.claims)


@pytest.mark.parametrize("first", ANSWERED_DROPS)
def test_each_answer_that_the_guide_gives_has_a_name_and_holds_in_games(first):
    game = Game().push(first)
    answer = shipped_book().entry(game.position).drops[0]
    assert name_at(game.push(answer.move).position)
    assert answer.results.points(Side.WHITE) > answer.results.games / 4


def test_each_name_has_a_model_game():
    games = [Game.from_text(moves=line.split()) for _, lines in NAMES for line in lines]
    assert all(shipped_book().model_game(game.position) for game in games)


def test_a_dozen_names_cover_every_first_drop_and_then_only_good_lines():
    games = [Game.from_text(moves=line.split()) for _, lines in NAMES for line in lines]
    named = {canonical(game.position) for game in games}
    assert (len({str(name) for name, _ in NAMES}), len(named)) == (12, len(games))
    assert {canonical(Game().push(move).position) for move in Game().legal_moves} < named
    assert max(len(game.moves) for game in games) <= NAMED_DROPS
    assert [list(map(str, each.moves)) for each in games if not every_drop_is_good(each, 1)] == []
