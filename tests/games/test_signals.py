import pytest

from games import signals
from games.models import Device, Game, Kind, Move
from games.services.create import Participant, create_game
from tests import positions
from tests.games.people import Visitor, friends, take_turns
from tests.games.study.samples import RACE, RACE_RECORD, THROWN_AWAY


@pytest.fixture
def heard():
    """What a listener finds in the database at each signal."""
    events = []
    names = {getattr(signals, name): name for name in vars(signals) if name[:4] in ("game", "move")}

    def listen(signal, game, move=None, **rest):
        assert Game.objects.get(pk=game.pk).version == game.version
        stored = move and Move.objects.get(game=game, ply=move.ply).text
        events.append(stored or names[signal].removeprefix("game_"))

    for signal in names:
        signal.connect(listen)
    yield events
    for signal in names:
        signal.disconnect(listen)


def test_a_game_is_heard_to_start_move_end_and_reopen(heard):
    me = Visitor()
    game = me.new_game("local", position=RACE)
    me.play(game, *THROWN_AWAY)
    me.act(game, "undo")
    me.act(game, "resign")
    assert heard == ["started", *THROWN_AWAY, "ended", "moves_taken_back", "reopened", "ended"]


def test_an_invitation_starts_when_it_is_taken_and_a_rematch_when_it_is_agreed(heard):
    host, friend = Visitor(), Visitor()
    game = host.new_game("friend")
    assert heard == []
    friend.post(f"/g/{game}/join")
    host.act(game, "resign")
    host.act(game, "rematch")
    assert heard == ["started", "ended"]
    friend.act(game, "rematch")
    assert heard == ["started", "ended", "started"]


def test_a_forced_pass_is_heard_and_an_import_is_not(heard):
    me = Visitor()
    assert me.post("/import", {"record": RACE_RECORD}).status_code == 302
    me.play(me.new_game("local", position=positions.PASSES), "e1", "e5")
    assert heard == ["started", "e1", "e5", "pass"]


def test_a_listener_that_fails_takes_the_change_with_it():
    def fail(**signal):
        raise ZeroDivisionError

    game, black, _ = friends()
    signals.move_played.connect(fail)
    try:
        with pytest.raises(ZeroDivisionError):
            black.send(game, "move", move="c3")
    finally:
        signals.move_played.disconnect(fail)
    assert black.state(game)["moves"] == []


def test_two_chosen_players_are_seated_and_can_play_at_once(heard):
    _, black, white = friends()
    first, second = Device.objects.order_by("pk").values_list("player_id", flat=True)
    heard.clear()
    game = create_game(Kind.FRIEND, Participant(second, "B"), Participant(first, "A")).pk
    take_turns(game, white, black, "c3", "d3")
    assert heard == ["started", "c3", "d3"]
    assert '[Black "B"]' in black.get(f"/g/{game}/record.txt").text
