"""A compiled template must produce exactly the HTML of the template that it was made from."""

import ast
import random
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString

from games.presenters import markup
from games.presenters.markup import render
from tests.games.people import Visitor, computer_answers, friends, take_turns
from tests.games.study.samples import RACE, RACE_RECORD, THROWN_AWAY
from tests.harness.processes import ROOT

NAMES = ['<b a="1">\'&amp;</b>', "{{ face }}{% x %}%s{name}", "\\1 name\\0ms", "مريم Ɗan’uwa"]


def plain_facts(game, *, your_turn, title, last_turn, story, waited, is_deserted):
    return render(
        "facts",
        revision=game.revision,
        ply=game.ply,
        title=title,
        last_turn=last_turn,
        story=story,
        ending=game.ending_off_the_board,
        helped="1" if game.helped else "",
        waited=waited,
        is_deserted=is_deserted,
        your_turn=your_turn,
        is_over=bool(game.result),
        is_waiting=game.waiting,
        rematch=game.rematch_id,
    )


def plain_board(view, language):
    with translation.override(language):
        return render("board", board=view)


def plain_moves(kept, entries):
    items = "".join(render("move", **vars(entry)) for entry in entries)
    return render("moves", kept=kept, entries=SafeString(items))


def plain_seat(view, language):
    shown = timedelta(milliseconds=(view.clock_ms or 0) + 999).seconds
    with translation.override(language):
        return render("seat", seat=view, ms=view.clock_ms, face=f"{shown // 60}:{shown % 60:02}")


# For each function of markup.py that fills compiled templates: its plain equivalent, and the
# functions that compile them.
TWINS = {
    "facts": (plain_facts, ["_facts"]),
    "board": (plain_board, ["_board"]),
    "moves": (plain_moves, ["_moves", "_move"]),
    "seat": (plain_seat, ["_seat"]),
}


@pytest.fixture
def filled(monkeypatch):
    """Compare every result of a markup function with its plain rendering, and collect them."""
    answers = {name: [] for name in TWINS}

    def compared(name, fill, plain):
        def both(*arguments, **keywords):
            html = fill(*arguments, **keywords)
            assert html == plain(*arguments, **keywords)
            answers[name].append(html)
            return html

        return both

    for name, (plain, _) in TWINS.items():
        monkeypatch.setattr(markup, name, compared(name, getattr(markup, name), plain))
    yield answers
    assert [name for name in TWINS if not answers[name]] == []


def look_at(game, *players):
    for viewer in (*players, Visitor()):
        for language, _ in settings.LANGUAGES:
            response = viewer.get(f"/g/{game}/board", headers={"accept-language": language})
            assert (response.status_code, response["Content-Language"]) == (200, language)


@pytest.mark.parametrize("name", NAMES)
def test_compiled_and_plain_html_agree_from_invitation_to_rematch(filled, time, name):
    black, white = Visitor(), Visitor()
    game = black.new_game("friend", colour="black", nickname=name, clock="180+2")
    look_at(game, black)
    white.post(f"/g/{game}/join", {"nickname": name[::-1]})
    take_turns(game, black, white, "c3", "d3", "c4")
    time.passes(1.25)
    look_at(game, black, white)
    assert white.act(game, "resign") == 200
    look_at(game, black, white)
    assert (black.act(game, "rematch"), white.act(game, "rematch")) == (200, 200)
    look_at(game, black)
    look_at(black.state(game)["rematch"], black, white)
    assert "data-rematch" in "".join(filled["facts"])
    assert "clock running" in "".join(filled["seat"])


@pytest.mark.parametrize("rules", ["niger", "classic", "open"])
def test_compiled_and_plain_html_agree_through_drops_steps_and_captures(filled, rules):
    rng = random.Random(1)
    game, black, white = friends(rules=rules)
    while not (state := black.state(game))["result"] and len(state["moves"]) < 40:
        captures = [move for move in state["legal"] if "x" in move]
        take_turns(game, black, white, rng.choice(captures or state["legal"]))
        if len(state["moves"]) % 8 == 7:
            look_at(game, black, white)
    assert "data-rows" in "".join(filled["moves"])


def test_compiled_and_plain_html_agree_in_every_other_kind_of_game(filled):
    me = Visitor()
    local = me.new_game("local", position=RACE)
    look_at(local, me)
    me.play(local, *THROWN_AWAY)
    look_at(local, me)

    computer = me.new_game("novice", colour="white")
    look_at(computer, me)
    computer_answers("c3")
    look_at(computer, me)

    review = me.post("/import", {"record": f'[Black "<i>&\'</i>"]\n{RACE_RECORD}'}).url
    look_at(review.split("/")[2], me)


def test_every_compiled_template_is_compared():
    cut_in = [
        (path.relative_to(ROOT).as_posix(), getattr(statement, "name", "the module itself"))
        for path in (*ROOT.glob("games/**/*.py"), *ROOT.glob("config/**/*.py"))
        for statement in ast.parse(path.read_text()).body
        for node in ast.walk(statement)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).split(".")[-1] == "CompiledTemplate"
    ]
    covered = [cutter for _, cutters in TWINS.values() for cutter in cutters]
    assert sorted(cut_in) == sorted(("games/presenters/markup.py", name) for name in covered)
