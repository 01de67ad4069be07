import pytest

from engine.review.grading import MIN_COST
from engine.rules import Game, Side
from engine.rules.notation import read_position
from games.models import Player
from games.openings.chances import chances_by_drop, good_drops
from games.openings.drill import DROPS, BookDrill
from games.study.analysis_urls import read_game
from games.study.presenters.chances import percent
from tests.games.people import Visitor
from tests.harness.markup import parse


def answer(path, action, **fields):
    response = Visitor().post(f"{path}/answer", {"action": action, **fields})
    assert response.status_code == 200, response.text
    return parse(response)


def position_on(page):
    return read_position(page.find(id="board")["data-position"])


@pytest.mark.parametrize("colour", ["black", "white"])
@pytest.mark.parametrize("seed", range(3))
def test_hints_lead_to_the_end_of_a_line_of_good_drops_and_nothing_is_stored(colour, seed):
    path, line = f"/openings/drill/{colour}/{seed}", []
    page = parse(Visitor().get(path))
    while not page.select("[data-solved]"):
        assert str(position_on(page).turn) == colour
        resumed = answer(path, "restart", **{"from": " ".join(line)})
        assert position_on(resumed) == position_on(page)
        hint = answer(path, "show", line=" ".join(line)).select_one(".hint-to")["data-hole"]
        page = answer(path, "move", line=" ".join(line), move=hint)
        line.append(hint)
    game = read_game({"moves": page.find("a", string="Explore")["href"].partition("moves=")[2]})
    assert (game.position, Player.objects.count()) == (position_on(page), 0)
    assert len(line) == DROPS
    for position, move in zip(game.positions, game.moves, strict=False):
        chances = chances_by_drop(position)
        assert max(chances.values()) - chances[move] < MIN_COST


def test_a_poor_drop_is_taken_back_with_its_cost():
    start = BookDrill(Side.WHITE, 1).start.position
    (_, best), *_, (worst, left) = chances_by_drop(start).items()
    page = answer("/openings/drill/white/1", "move", move=str(worst))
    assert position_on(page) == start
    assert (
        Visitor()
        .post("/openings/drill/white/1/answer", {"action": "show", "line": str(worst)})
        .status_code
        == 409
    )
    words = page.find(id="status").text
    assert f"you {percent(left)}%. The best drop keeps {percent(best)}%." in words


def test_the_book_varies_its_replies():
    first = max(
        good_drops(Game().position), key=lambda move: len(good_drops(Game().push(move).position))
    )
    assert len({BookDrill(Side.BLACK, seed).judge(Game(), first).reply for seed in range(30)}) > 1
    assert len({BookDrill(Side.WHITE, seed).start.position for seed in range(30)}) > 2


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"action": "move", "move": "z9"}, 422),
        ({"action": "follow"}, 422),
        ({"action": "show", "line": "z9"}, 409),
        ({"action": "show", "line": "c2 " * 1000}, 409),
    ],
)
def test_bad_fields_are_refused(fields, status):
    assert Visitor().post("/openings/drill/black/1/answer", fields).status_code == status


def test_a_new_drill_has_an_address_of_its_own():
    assert Visitor().get("/openings/drill?colour=white").url.startswith("/openings/drill/white/")
