import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from engine.records import MAX_RECORD_BYTES, Problem, Record, read_record, write_record
from games.models import Game, Move, Player, Source
from games.players import rate_limits
from games.services import players
from games.study import imports
from games.study.presenters.records import PROBLEMS, import_notes
from tests import positions
from tests.games.people import Visitor, take_turns
from tests.games.study.samples import RACE_RECORD
from tests.games.tournaments.event import Event
from tests.load.imports import SHAPES, STORED, filled
from tests.random_games import EVERY_RULE_SET, random_game

REFUSED = {
    Problem.TOO_LARGE: ("c3" + " " * MAX_RECORD_BYTES, "at most 256 KB"),
    Problem.TOO_LONG: ("c3\n" + "#a\n" * 10_000, "Line 10001: A record has at most 10,000 lines"),
    Problem.NOT_TEXT: (b"%PDF-1.4\0\1", "not plain text"),
    Problem.EMPTY: (b"", "There is no game here."),
    Problem.SEVERAL_GAMES: ("1. c3 d3\n2. a1 a2\n1. c3", "Line 3: “1.” seems to start a second"),
    Problem.UNCLOSED_COMMENT: ("c3 {oh", "Line 1: The comment “{oh” has no closing brace."),
    Problem.BAD_TAG: ('[Black "Ai\nc3', "is not a whole tag"),
    Problem.MISSPELT_TAG: ('[Rulez "open"]\nc3', "no tag “Rulez”. Did you mean Rules?"),
    Problem.DUPLICATE_TAG: ('[Black "A"]\n[Black "B"]\nc3', "Line 2: The tag “Black” is given"),
    Problem.TOO_MANY_TAGS: ('[Note "A"]\n' * 101 + "c3", "at most 100 tags"),
    Problem.BAD_RULES: ('[Rules "chess"]\nc3', "The rules “chess” are not known."),
    Problem.BAD_POSITION: ('[Position "b"]\nc3', "“b” is not a position."),
    Problem.IMPOSSIBLE_POSITION: (
        '[Position "b...../....../....../....../...... w 12 12 0"]',
        "impossible. A side has more than 12 pieces.",
    ),
    Problem.BAD_COLUMNS: ("White Black\nc3 d3", "matched to the headings “White Black”."),
    Problem.WRONG_COLUMN: (
        "White,Black\nc3,",
        "Line 2: “c3” is in the other side’s column, but Black",
    ),
    Problem.NOT_A_MOVE: ("1. c3 d3\n2. <b>", "Line 2: “<b>” is not a move."),
    Problem.INCOMPLETE_MOVE: ("1. c3 d3 2.", "“2.” stops short"),
    Problem.WRONG_NUMBER: ("1. c3 d3 2. a1 a2 4. f5", "“4.” stands where “3.” is due"),
    Problem.ILLEGAL_MOVE: (
        "1. c3 d3\n2. c4 d4\n3. c5",
        "Line 3: Black cannot play “c5” on move 3. That would make three in a row, which a drop "
        'may not do. The game is legal under Classic rules: put [Rules "classic"] at the top.',
    ),
    Problem.BAD_RESULT: ('[Result "me"]\nc3', "“me” is not a result."),
    Problem.BAD_REASON: ('[Reason "rain"]\nc3', "“rain” is not a way for a game to end."),
    Problem.AMBIGUOUS_RESULT: ("c3 d3 1-0", "“1-0” could mean either side."),
    Problem.WRONG_RESULT: ('[Result "black"]\n' + RACE_RECORD, "The rest says that White won."),
}


def send(me, record):
    """Text is pasted, and bytes come as a file."""
    if isinstance(record, bytes):
        return me.post("/import", {"file": SimpleUploadedFile("game.txt", record)})
    return me.post("/import", {"record": record})


def imported(me, record):
    response = send(me, record)
    assert response.status_code == 302, response.context["problem"]
    return response.url.removeprefix("/g/").removesuffix("/review")


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_is_put_in_words_and_nothing_is_stored(problem):
    record, words = REFUSED[problem]
    page = send(Visitor(), record)
    assert problem in PROBLEMS
    assert page.status_code == (413 if problem is Problem.TOO_LARGE else 422)
    assert words in unescape(page.text)
    assert "<b>" not in page.text
    assert page.context["text"] == (record if isinstance(record, str) else "")
    assert not Game.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "White’s move 1 seems to be missing before “2.”"),
        ("fr", "Le coup 1 de Blanc semble manquer"),
        ("ha", "motsi na 1 na Fari ya ɓace"),
    ],
)
def test_whites_missing_move_is_named(client, language, words):
    record = {"record": "1. c3 2. c2 d4 3. a1 a2"}
    assert words in client.post("/import", record, headers={"Accept-Language": language}).text


@pytest.mark.parametrize("seed", range(0, len(EVERY_RULE_SET), 18))
def test_a_game_comes_back_out_as_it_went_in(seed):
    played = random_game(EVERY_RULE_SET[seed], seed)
    ending = played.outcome
    text = write_record(
        Record(played, "Aïcha", "Ɗanladi", "2026-01-02", ending.result, ending.reason)
    )
    me = Visitor()
    game = imported(me, text)
    state = me.state(game)
    assert (state["moves"], state["result"]) == (list(map(str, played.moves)), ending.result)
    assert me.get(f"/g/{game}/record.txt").text == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_is_read_as_it_was_saved(encoding):
    game = imported(Visitor(), "[Black “Aïcha”]\r\nC3, D3\r\n".encode(encoding))
    assert Game.objects.values_list("black_name", "ply").get(pk=game) == ("Aïcha", 2)


def test_a_refused_file_is_shown_to_be_mended():
    assert send(Visitor(), "c3\r\nc3".encode("utf-16")).context["text"] == "c3\nc3"


def test_omitted_passes_are_played():
    me = Visitor()
    game = imported(me, f'[Position "{positions.PASSES}"]\ne1 e5 a3 c3')
    assert me.state(game)["moves"] == ["e1", "e5", "pass", "a3", "pass", "c3"]


def test_what_does_not_fit_is_told_to_the_importer_and_kept_in_the_record():
    long, hidden = "Abdoulaye " * 5 + "<i>", "Ali\\u202e"
    text = f'From my notebook\n[Black "{long}"]\n[White "{hidden}"]\n[Event "Cup"]\nc3 {{Bold}} d3'
    me = Visitor()
    game = imported(me, text)
    assert Game.objects.values_list("black_name", "white_name").get() == (
        "Abdoulaye Abdoulaye Abdoulaye…",
        "Ali",
    )
    page = me.get(f"/g/{game}/review")
    assert "Imported, with 3 notes" in page.text
    assert "left out: “From my notebook”" in page.text
    assert "<i>”" not in page.text
    assert page.context["study"]["comments"] == {1: "Bold"}
    assert "notebook" not in Visitor().get(f"/g/{game}/review").text
    assert read_record(me.get(f"/g/{game}/record.txt").text) == read_record(text)


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        ("", "Unfinished game"),
        ('[Reason "resignation"]', "Unfinished game"),
        ('[Result "white"]', "White wins"),
        ('[Result "white"] [Reason "time"]', "Black ran out of time."),
        ('[Result "draw"] [Reason "time"]', "Imported from a record."),
    ],
)
def test_any_ending_can_be_shown_and_reviewed(tags, words):
    me = Visitor()
    game = imported(me, f"{tags}\nc3 d3")
    assert words in me.get(f"/g/{game}").text
    assert "Imported: Black against White" in me.get("/games").text
    assert me.get(f"/g/{game}/review").status_code == 200


def test_nobody_can_change_an_imported_game():
    me = Visitor()
    game = imported(me, "c3 d3")
    assert {me.act(game, action) for action in ("undo", "rematch", "resign", "hint")} == {403}
    assert Visitor().post(f"/g/{game}/join").status_code == 409


def test_imports_follow_their_player_and_are_forgotten_with_them():
    me, elsewhere = Visitor(), Visitor()
    game = imported(me, RACE_RECORD)
    kept = imported(Visitor(), RACE_RECORD)
    staying = Game.objects.get(pk=elsewhere.new_game("local")).black
    players._merge(Game.objects.get(pk=game).black, into=staying)
    assert f"/g/{game}" in elsewhere.get("/games").text
    players.forget(staying.pk)
    assert [source.game_id for source in Source.objects.all()] == [kept]
    assert Game.objects.get().pk == kept


def test_a_fault_halfway_leaves_no_game(monkeypatch):
    monkeypatch.setattr(Source.objects, "create", lambda **fields: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        send(Visitor(), RACE_RECORD)
    assert (Game.objects.count(), Move.objects.count()) == (0, 0)


def test_text_and_a_file_together_or_tags_alone_are_refused():
    both = Visitor().post("/import", {"record": "c3", "file": SimpleUploadedFile("a.txt", b"d3")})
    assert "one record at a time" in both.text
    assert "has no moves" in send(Visitor(), '[Black "Ali"]').text
    assert not Game.objects.exists()


def test_too_many_imports_are_refused_with_the_text_kept(monkeypatch, settings):
    settings.DARA_RATE_LIMITS = True
    me = Visitor()
    me.new_game("local")
    monkeypatch.setattr(rate_limits, "IMPORTS", rate_limits.Rate(1, 60, "Too many."))
    imported(me, "c3")
    page = send(me, "d3")
    assert (page.status_code, page.context["text"]) == (429, "d3")


def test_a_tournaments_file_lists_its_games_and_each_can_be_imported():
    event = Event(4)
    event.start()
    played = event.boards()[1]
    take_turns(played["game"], *(event.players[played[side]] for side in ("black", "white")), "c3")
    event.finish_round()
    me = Visitor()
    page = send(me, me.get(f"{event.url}/games.txt").getvalue())
    assert (page.text.count("Round 1"), page.text.count("No moves")) == (2, 1)
    assert not Source.objects.exists()
    [chosen] = re.findall(r'name="record"\s+value="(.*?)"', page.text, re.DOTALL)
    state = me.state(imported(me, unescape(chosen)))
    assert (state["moves"], state["result"]) == (["c3"], "black")


@pytest.mark.parametrize(("count", "status"), [(2000, 200), (2001, 422)])
def test_a_file_of_games_may_be_larger_than_one_record(count, status):
    game = b'[Black "<b>"]\nc3 {' + b"so " * 60 + b"}\n"
    page = send(Visitor(), game * count)
    assert (page.status_code, "<b>" in page.text) == (status, False)


def test_a_players_imports_have_a_total_size_and_removing_one_makes_room(monkeypatch, settings):
    settings.DARA_RATE_LIMITS = True
    monkeypatch.setattr(imports, "MAX_STORED", 100_000)
    me, text = Visitor(), "c3 {" + "é" * 10_000 + "}"
    first, _ = imported(me, text), imported(me, text)
    page = send(me, text)
    assert (page.status_code, page.context["text"], Game.objects.count()) == (409, text, 2)
    imported(Visitor(), text)
    me.post(f"/games/{first}/remove")
    imported(me, text)


def test_a_days_imports_are_capped_for_a_player_and_for_an_address(monkeypatch, settings):
    settings.DARA_RATE_LIMITS = True
    monkeypatch.setattr(rate_limits.IMPORTED_BYTES, "allowed", 1500)  # One short game.
    people = [Visitor() for _ in range(13)] + [Visitor(REMOTE_ADDR="192.0.2.1")]
    for each in people:
        each.new_game("local")
    assert [send(people[0], "c3").status_code for _ in range(2)] == [302, 429]
    assert [send(each, "c3").status_code for each in people[1:]] == [302] * 11 + [429, 302]


def test_new_games_are_capped_for_a_day_too(monkeypatch, settings):
    settings.DARA_RATE_LIMITS = True
    me = Visitor()
    me.new_game("local")
    monkeypatch.setattr(rate_limits.DAILY_GAMES, "allowed", 1)
    me.new_game("local")
    rate_limits.GAMES._period_ends = 0  # The minute is over.
    assert "tomorrow" in me.post("/new", {"opponent": "local"}).text


def test_tags_may_be_named_in_hausa():
    typed = read_record("Dokoki: classic\nBaƙi: Ali\nFari: Binta\nSakamako: Baki\n1. c3 d3")
    clean = '[Rules "classic"] [Black "Ali"] [White "Binta"] [Result "black"] 1. c3 d3'
    assert typed == read_record(clean)


def test_a_note_quotes_only_the_start_of_a_long_title_or_name():
    notes = import_notes([(1, "title " * 10_000)], ["name " * 10_000])
    assert [len(note) < 200 and "…" in note for note in notes] == [True, True]


@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_kept_is_a_small_multiple_of_what_was_sent(shape):
    answer = send(Visitor(), filled(*SHAPES[shape]))
    assert Source.objects.count() == (answer.status_code == 302)
    for source in Source.objects.all():
        with connection.cursor() as cursor:
            cursor.execute(STORED.replace("?", "%s"), [source.pk])
            assert cursor.fetchone()[0] < 3.1 * MAX_RECORD_BYTES


@pytest.mark.parametrize("word", ["game ", "été ", "دارا", "游戏", "🙂", '"\\\\" '])
def test_the_longest_comment_is_kept_in_any_script(word):
    me, text = Visitor(), filled("c3 {", word, "}")
    page = me.get(f"/g/{imported(me, text)}/review")
    assert page.context["study"]["comments"] == dict(read_record(text).comments)


def test_a_record_that_would_swell_is_refused_but_a_few_tabs_are_not():
    imported(Visitor(), "c3 {" + "\t" * 2000 + "}")
    page = send(Visitor(), "c3 {" + "\t" * 20_000 + "}")
    assert (page.status_code, "too much room" in page.text) == (413, True)
    assert Player.objects.count() == 1


def test_only_the_first_notes_are_listed_however_many_were_stored():
    me = Visitor()
    game = imported(me, "c3\n" + "# a note\n" * 5000)
    assert len(Source.objects.get().skipped) == 101
    notes = me.get(f"/g/{game}/review").context["notes"]
    assert (len(notes), notes[-1][-17:]) == (101, "from line 102 on.")
    # The first release stored them like this.
    Source.objects.update(
        skipped=[[line, "# a note"] for line in range(2, 5002)], comments=[[1, "a"], [1, "b"]]
    )
    page = me.get(f"/g/{game}/review")
    assert (page.context["notes"], page.context["study"]["comments"]) == (notes, {1: "a\nb"})


def test_only_the_start_of_a_name_is_composed():
    me = Visitor()
    game = imported(me, '[Black "Ali' + " " * 1000 + 'Musa"] c3')
    assert Game.objects.values_list("black_name", "source__changed_names").get(pk=game) == (
        "Ali",
        ["Ali" + " " * 77 + "…"],
    )
    page = me.post("/new", {"opponent": "friend", "nickname": "Ali" + " " * 1000 + "Musa"})
    assert (page.status_code, "at most 30 characters" in page.text) == (422, True)
