from urllib.parse import parse_qsl, urlsplit

import pytest

from engine.book import Results, shipped_book
from engine.rules import Game, Move
from games.models import Job, Player
from games.openings.chances import chances_by_drop
from games.openings.panel import _bar
from games.study.analysis_urls import read_game
from games.study.presenters.chances import percent
from tests import positions
from tests.games.people import Visitor, friends, take_turns
from tests.games.progress.reviewed import Learner, play
from tests.games.tournaments.event import Event
from tests.harness.markup import error_in, parse


def panel(visitor=None, **fields):
    response = (visitor or Visitor()).post("/openings/panel", fields)
    assert response.status_code == 200, response.text
    return parse(response)


def words(element):
    return " ".join(element.text.split()) if element else ""


def own(visitor, moves, drop=""):
    selector = f'button[value="{drop}"] .own' if drop else "p.own"
    return words(panel(visitor, moves=moves).select_one(selector))


def finished(me, moves, result, colour="black", **fields):
    """Plays a game against a new friend, which `me` has "won", "lost" or "drawn"."""
    game, friend = me.new_game("friend", colour=colour, **fields), Visitor()
    friend.post(f"/g/{game}/join")
    play(game, map(Move.parse, moves.split()))
    for who in {"won": [friend], "lost": [me], "drawn": [me, friend]}[result]:
        assert who.act(game, "draw" if result == "drawn" else "resign") == 200
    return game


@pytest.mark.parametrize("moves", ["", "d4"])
def test_each_drop_has_the_books_chances_results_and_main_line(moves):
    game, page = Game.from_text(moves=moves.split()), panel(moves=moves)
    drops = {str(drop.move): drop for drop in shipped_book().entry(game.position).drops}
    listed, chances = [], chances_by_drop(game.position)
    for row in page.select("li button"):
        drop = drops[row["value"]]
        listed += words(row.select_one(".drop")).replace("=mirror images:", ",").split(",")
        assert words(row.select_one(".worth")) == f"{percent(chances[drop.move])}%"
        line = shipped_book().main_line(game.push(drop.move).position)[:6]
        assert words(row.select_one(".sequel")).endswith(" ".join(map(str, line)))
        widths = {each["class"][0]: each["width"] for each in row.select(".bar svg")}
        assert widths == {
            f"bar-{result}": f"{games / drop.results.games:.1%}"
            for result, games in drop.results._asdict().items()
            if games
        }
    assert sorted(map(str.strip, listed)) == sorted(drops)
    assert page.select(".bar") and "the computer’s games against itself" in page.text
    assert (Job.objects.count(), Player.objects.count()) == (0, 0)


def test_a_longer_figure_needs_a_wider_part_of_its_bar():
    assert [part["label"] for part in _bar(Results(200, 200, 100))] == [200, 200, ""]
    assert [part["label"] for part in _bar(Results(20, 20, 10))] == [20, 20, 10]


def test_the_main_line_opens_one_move_on():
    url = urlsplit(panel(moves="d4").find(id="main-line")["href"])
    fields = dict(parse_qsl(url.query))
    assert read_game(fields).moves[1:] == shipped_book().main_line(Game().push("d4").position)
    assert (url.path, fields["ply"]) == ("/openings", "2")


def test_the_position_and_each_drop_lead_to_a_whole_model_game():
    page = panel(moves="d4")
    links = {"d4,": page.find(id="model-game")}
    links |= {f"d4,{each.parent.button['value']},": each for each in page.select("li > a")[:2]}
    assert len(links) == 3
    for moves, link in links.items():
        url = urlsplit(Visitor().get(link["href"]).url)
        fields = dict(parse_qsl(url.query))
        assert read_game(fields).outcome and fields["moves"].startswith(moves)
        assert (url.path, int(fields["ply"])) == ("/analysis", moves.count(","))


def test_without_a_model_game_the_address_leads_to_the_moves_alone():
    response = Visitor().get("/openings/model-game?rules=classic&moves=c2")
    assert response.url == "/analysis?rules=classic&moves=c2&ply=1"
    assert Visitor().get("/openings/model-game?moves=c2,c2").status_code == 422


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rules": "dala"}, "for the Niger rules only"),
        ({"rules": "classic", "moves": "c2"}, "for the Niger rules only"),
        ({"moves": "a1,f1,a5,f5,b1,e1,b5,e5"}, "not in the book"),
        ({"position": positions.CAPTURE}, "The drops are over"),
    ],
)
def test_it_says_when_the_book_has_nothing(fields, said):
    page = panel(**fields)
    assert said in page.find(id="book-standing").text
    assert not page.select("button, a")


@pytest.mark.parametrize(("rules", "is_hidden"), [("niger", False), ("dala", True)])
def test_the_analysis_board_offers_the_book_only_under_its_rules(rules, is_hidden):
    fold = parse(Visitor().get(f"/analysis?rules={rules}")).find(id="book-fold")
    assert fold.has_attr("hidden") == is_hidden


def test_equal_rules_under_another_name_have_the_book():
    assert panel(rules="dili,safe-rows=on").select("li button")


def test_the_page_opens_at_its_address_and_refuses_a_bad_one():
    page = parse(Visitor().get("/openings?moves=c2,d4"))
    assert [each["data-hole"] for each in page.select(".frame [data-piece]")] == ["d4", "c2"]
    assert page.find(id="share-url")["value"].endswith("/openings")
    assert Visitor().get("/openings?moves=c2,c2").status_code == 422
    assert "c2 cannot be played" in error_in(Visitor().post("/openings/panel", {"moves": "c2,c2"}))


def test_own_results_join_mirror_images_and_other_orders_and_keep_the_colours_apart():
    me = Visitor()
    finished(me, "c2 c3 d4 a1", "won")
    finished(me, "d4 d3 c2", "drawn")
    finished(me, "d4 c3 c2", "lost", rules="dili,safe-rows=on")
    finished(me, "c4 c3 d2", "won", colour="white")
    as_white = "You as White: won 1, drew 0, lost 0"
    assert own(me, "c2,c3,d4") == f"You as Black: won 1, drew 1, lost 1 {as_white}"
    assert own(me, "c2,c3", "d4") == own(me, "c2,c3,d4") == own(me, "", "c2") == own(me, "")
    assert own(me, "c2,c3") == f"You as Black: won 1, drew 1, lost 0 {as_white}"
    assert own(me, "c2", "a1") == own(me, "c3") == ""


def test_own_results_show_off_the_book_and_keep_a_poor_drop_unfolded():
    me, moves = Visitor(), "a1 f1 a5 f5 b1 e1 b5 e5"
    finished(me, moves, "lost")
    assert own(me, moves) == "You as Black: won 0, drew 0, lost 1"
    poor = panel().select("details button")[-1]["value"]
    finished(me, f"{poor} {'d3' if poor != 'd3' else 'c3'}", "lost")
    assert own(me, "", poor) and not panel(me).select(f'details [value="{poor}"]')


def test_a_game_from_a_fair_start_counts_there_and_after_its_own_drops():
    me = Visitor()
    game = me.new_game("friend", colour="black", opening="fair")
    Visitor().post(f"/g/{game}/join")
    start, move = me.state(game)["start"], me.state(game)["legal"][0]
    me.play(game, move)
    me.act(game, "resign")
    for moves in ("", move):
        found = panel(me, position=start, moves=moves).select_one("p.own")
        assert words(found) == "You as Black: won 0, drew 0, lost 1"


def test_only_the_players_own_finished_niger_games_count():
    me = Visitor()
    finished(Visitor(), "c2 d2", "won")
    finished(me, "c2 d2", "won", rules="classic")
    me.post(f"/games/{finished(me, 'c2 d2', 'won')}/remove")
    for opponent in ("novice", "local"):
        play(game := me.new_game(opponent, colour="black"), map(Move.parse, ("c2", "d2")))
    me.act(game, "resign")
    assert not panel(me, moves="c2").select(".own")


def test_own_results_follow_a_private_link_and_go_with_forget_me():
    phone, laptop = Learner(), Learner()
    finished(phone, "c2 d2", "won")
    laptop.follow_link_of(phone)
    assert own(laptop, "c2") == "You as Black: won 1, drew 0, lost 0"
    assert phone.post("/devices/forget").status_code == 302
    assert own(laptop, "c2") == ""


def test_the_book_is_shut_to_a_tournament_player_and_at_their_position():
    game, black, _ = Event(2).start()
    play(game, map(Move.parse, ("c2", "d2", "e3")))
    for path in ("/openings/guide", "/openings/drill/black/1"):
        assert (black.get(path).status_code, Visitor().get(path).status_code) == (403, 200)
    assert black.post("/openings/drill/black/1/answer", {"action": "show"}).status_code == 403
    assert black.post("/openings/panel").status_code == 403
    assert black.get("/openings/model-game").status_code == 403
    assert Visitor().post("/openings/panel", {"moves": "d4,c4,b3"}).status_code == 403
    assert panel(moves="c3").select("li")
    black.act(game, "resign")
    assert panel(black, moves="c2,d2,e3").select("li")


def test_a_game_is_named_as_it_is_played_and_links_to_the_explorer_only_when_over():
    def name(response):
        return words(parse(response).find(id="opening")).partition(": ")[2]

    game, black, white = friends()
    assert parse(black.get(f"/g/{game}")).find(id="opening").text == ""
    assert name(black.send(game, "move", move="d4")) == "Off-centre Opening"
    assert name(white.send(game, "move", move="a1")) == "Off-centre Opening"
    take_turns(game, black, white, "f1", "f5")
    assert not parse(black.get(f"/g/{game}")).select("#opening a")
    black.act(game, "resign")
    link = parse(Visitor().get(f"/g/{game}/review")).select_one("#opening a")
    assert (link.text, link["href"]) == ("Off-centre Opening", "/openings?moves=d4,a1,f1,f5&ply=3")


def test_undo_takes_a_name_back_and_other_rules_have_none():
    me = Visitor()
    game = me.new_game("local")
    me.play(game, "c3", "d3")
    assert "Shared Centre" in me.sees(game)
    assert "Centre Opening" in me.send(game, "undo").text
    assert parse(me.send(game, "undo")).find(id="opening").text == ""
    me.play(game := me.new_game("local", rules="classic"), "c3")
    assert "Opening" not in me.sees(game)
