import io
from html import escape

import pytest
from PIL import Image

from engine.records import read_record
from games.models import Player
from tests import positions
from tests.games.people import Visitor, friends, take_turns


def test_only_a_post_by_someone_else_takes_the_seat():
    host, friend, late = Visitor(), Visitor(), Visitor()
    game = host.new_game("friend", colour="white", clock="5+3", rules="open")
    assert friend.get(f"/g/{game}/join").url == f"/g/{game}"
    invitation = friend.get(f"/g/{game}").text
    for term in ("You play Black", "Open rules", "5 min each, plus 3 s a move"):
        assert term in invitation
    assert host.post(f"/g/{game}/join").status_code == 403
    assert friend.post(f"/g/{game}/join").status_code == 302
    assert late.post(f"/g/{game}/join").status_code == 409
    assert [each.state(game)["you"] for each in (host, friend, late)] == ["white", "black", None]
    assert Player.objects.count() == 2


def test_a_join_whose_reply_was_lost_can_be_repeated():
    game = Visitor().new_game("friend", colour="black")
    friend = Visitor()
    friend.get(f"/g/{game}")
    friend.post(f"/g/{game}/join")
    del friend.cookies["sessionid"]
    assert friend.post(f"/g/{game}/join").status_code == 302
    assert friend.state(game)["you"] == "white"


def test_nothing_is_played_before_the_join_and_a_cancelled_invitation_is_closed():
    host = Visitor()
    game = host.new_game("friend", colour="black")
    assert host.act(game, "move", move="c3") == 403
    assert host.act(game, "abort") == 200
    assert Visitor().post(f"/g/{game}/join").status_code == 409


@pytest.mark.parametrize("name", ['<b a="x">&{0}</b>', 'a"] [Result "draw', "زينب", "Ɗan 😀"])
def test_a_nickname_stays_text(name):
    game, _, white = friends(nickname=name)
    page = white.get(f"/g/{game}").text
    assert f">{escape(name)}</bdi>" in page
    assert "<b a" not in page
    record = read_record(white.get(f"/g/{game}/record.txt").content)
    assert (record.black, record.result) == (name, "*")


def test_a_nickname_loses_line_breaks_and_direction_overrides():
    game, _, white = friends(nickname=" a\r\nb\u202ec ")
    assert "<bdi>a bc</bdi>" in white.sees(game)


def test_the_link_previews_well_and_is_not_indexed():
    game = Visitor().new_game("friend", nickname="Guest 7")
    response = Visitor().get(f"/g/{game}", headers={"host": "dara.example.org"})
    assert 'og:title" content="Guest 7 invites you to play Dara"' in response.text
    assert f'og:image" content="http://dara.example.org/g/{game}/preview.png"' in response.text
    assert response["X-Robots-Tag"] == "noindex"
    picture = Image.open(io.BytesIO(Visitor().get(f"/g/{game}/preview.png").content))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))


def test_the_link_says_how_far_it_reaches(settings):
    host = Visitor(headers={"host": "127.0.0.1:8000"})
    game = host.new_game("friend")
    assert "works only on this computer" in host.get(f"/g/{game}").text
    settings.DARA_LAN_URL = "http://192.168.1.7:8000"
    page = host.get(f"/g/{game}").text
    assert f">http://192.168.1.7:8000/g/{game}</textarea>" in page
    assert "works only on this computer" not in page


def test_abort_gives_way_to_resignation_once_both_have_moved():
    game, black, white = friends()
    black.play(game, "c3")
    assert white.act(game, "abort") == 200
    assert (black.state(game)["result"], black.state(game)["reason"]) == ("*", "abandoned")

    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3")
    assert white.act(game, "abort") == 422
    assert white.act(game, "resign", version=0) == 200
    assert black.state(game)["result"] == "black"


def test_there_is_no_hint_or_undo_between_two_people():
    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3")
    assert black.act(game, "hint") == black.act(game, "undo") == 403
    assert "/analysis" not in black.get(f"/g/{game}").text
    assert f'href="/g/{game}"' in black.get(f"/g/{game}/review").text


def test_an_offer_leaves_the_version_alone_and_lapses_when_its_recipient_moves():
    game, black, white = friends()
    assert black.act(game, "draw") == 200
    assert black.act(game, "move", move="c3", version=0) == 200
    assert white.state(game)["offers"]["draw"] == "black"
    white.play(game, "d3")
    assert white.state(game)["offers"]["draw"] is None


def test_a_draw_can_be_declined_withdrawn_or_agreed():
    game, black, white = friends()
    for answerer, answer in ((white, "decline"), (black, "cancel")):
        assert black.act(game, "draw") == 200
        assert answerer.act(game, answer, offer="draw") == 200
        assert answerer.act(game, answer, offer="draw") == 422
    assert black.act(game, "draw") == black.act(game, "draw") == 200
    assert white.act(game, "cancel", offer="draw") == 422
    assert black.state(game)["result"] is None
    assert white.act(game, "draw") == 200
    assert (black.state(game)["result"], black.state(game)["reason"]) == ("draw", "agreement")


def test_offers_cannot_be_spammed():
    game, black, white = friends()
    for _ in range(3):
        assert black.act(game, "draw") == black.act(game, "cancel", offer="draw") == 200
    assert black.act(game, "draw") == 429
    assert white.act(game, "draw") == black.act(game, "draw") == 200


@pytest.mark.parametrize(("asker", "left"), [(0, ["c3", "d3"]), (1, ["c3"])])
def test_a_takeback_returns_to_the_askers_own_last_turn(asker, left):
    game, *players = friends()
    assert players[asker].act(game, "takeback") == 422
    take_turns(game, *players, "c3", "d3", "a1")
    assert players[asker].act(game, "takeback") == players[1 - asker].act(game, "takeback") == 200
    assert players[0].state(game)["moves"] == left


def test_a_rematch_swaps_colours_and_keeps_the_score(time):
    game, first, second = friends(position=positions.WIN_IN_ONE, clock="3+2", nickname="Host")
    assert first.act(game, "rematch") == 422
    first.play(game, "c2-c1xa5")
    assert first.act(game, "rematch", version=0) == 200
    time.jumps(5 * 24 * 3600)
    assert second.act(game, "rematch") == first.act(game, "rematch") == 200
    rematch = first.state(game)["rematch"]
    state = first.state(rematch)
    assert (state["you"], state["series"]) == ("white", {"black": 0, "white": 1})
    assert (state["position"], state["clocks"]["white"]) == (positions.WIN_IN_ONE, 180_000)
    assert "<bdi>Host</bdi>" in second.sees(rematch)
    assert first.act(rematch, "draw") == second.act(rematch, "draw") == 200
    assert first.state(rematch)["series"] == {"black": 0.5, "white": 1.5}


def test_two_on_one_device_undo_one_turn_at_a_time():
    both = Visitor()
    game = both.new_game("local")
    both.play(game, "c3", "d3", "a1")
    assert both.act(game, "undo") == 200
    assert (both.state(game)["you"], both.state(game)["moves"]) == ("both", ["c3", "d3"])


def test_accepting_an_offer_that_was_just_withdrawn_makes_no_offer():
    game, black, white = friends()
    assert black.act(game, "draw") == black.act(game, "cancel", offer="draw") == 200
    assert white.act(game, "draw", accept_only=1) == 422
    assert white.state(game)["offers"]["draw"] is None


def test_a_rematch_can_be_offered_again_after_a_while(time):
    game, black, _ = friends()
    black.act(game, "resign")
    for _ in range(3):
        assert black.act(game, "rematch") == black.act(game, "cancel", offer="rematch") == 200
    assert black.act(game, "rematch") == 429
    time.jumps(601)
    assert black.act(game, "rematch") == 200
