"""With a real engine and each database."""

from tests.games.services.test_deleting_players import database_of
from tests.games.study.samples import RACE, THROWN_AWAY
from tests.harness.client import Person, friends
from tests.harness.waiting import wait_for


def test_a_review_is_dealt_back_follows_a_link_and_is_forgotten(either_site):
    game, black, white = friends(either_site, position=RACE)
    for person, move in zip((black, white), THROWN_AWAY, strict=True):
        assert person.act(game, "move", move=move) == 200
    white.post(f"/g/{game}/review/progress", version=2)
    wait_for(lambda: "1 mistake to try again" in black.get("/").text, "the review")
    seats = f"FROM progress_reviewedseat WHERE game_id = '{game}'"
    with database_of(either_site) as database:
        database.execute(f"DELETE {seats}")  # As an earlier release would have left it.
    assert "Blunders: 1" in black.get("/progress").text

    def verdict():
        return black.post(f"/mistakes/{game}/answer?version=2", action="move", move="b1-b2").text

    assert "There is better than b1-b2" in wait_for(verdict, "the engine")
    laptop = Person(either_site)
    laptop.new_game("local")
    black.post("/continue", token=laptop.private_link_token())
    assert "Comes back on" in laptop.get("/mistakes").text
    laptop.post("/devices/forget")
    with database_of(either_site) as database:
        assert database.execute(f"SELECT side {seats}").fetchall() == []
