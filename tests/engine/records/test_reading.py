"""Each way of typing or saving a record reads the same as the standard form."""

import re

import pytest

from engine.records import Comment, Record, Skipped, read_record, write_record
from engine.rules import PASS, Game, Rules
from tests.random_games import random_game

RECORD = Record(
    random_game(Rules(), seed=1, plies=41), "Aïcha", "Sani", "2026-12-25", "white", "resignation"
)
CLEAN = write_record(RECORD)
TAGS, MOVES = CLEAN.split("\n\n")
PLIES = [str(move) for move in RECORD.game.moves]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
# Black takes a third white piece with a2-a3.
LAST_STEP = '[Position "b....w/b....w/....../b...../...w.. b 0 0 0"]\n'


def each_move(pattern, separator="\n"):
    return separator.join(pattern.format(move=m, n=n) for n, m in enumerate(PLIES, start=1))


def replaced(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


TYPED_MOVES = {
    "capitals": MOVES.upper(),
    "no dashes": replaced(MOVES, ("-", "")),
    "spaced": replaced(MOVES, ("-", " - "), ("x", " x ")),
    "en dash and times": replaced(MOVES, ("-", "–"), ("x", "×")),
    "arrows": replaced(MOVES, ("-", " → ")),
    "typed arrows": replaced(MOVES, ("-", "->")),
    "words": replaced(MOVES, ("-", " to "), ("x", " takes ")),
    "colon": replaced(MOVES, ("x", ":")),
    "bracketed victim": re.sub(r"x(..)", r" (x\1)", MOVES),
    "full width": MOVES.translate(FULL_WIDTH),
    "cyrillic": MOVES.translate(str.maketrans("acex", "асех")),
    "arabic figures": MOVES.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")),
    "invisible marks": replaced(MOVES, ("c", "\u200ec\u200b"), (" ", "\xa0")),
    "wrapped after signs": replaced(MOVES, ("-", "-\n"), ("x", "x\n")),
    "wrapped before signs": replaced(MOVES, ("-", "\n- "), ("x", "\nx")),
    "tight numbers": replaced(MOVES, (". ", ".")),
    "bracket numbers": replaced(MOVES, (".", ")")),
    "bare numbers": replaced(MOVES, (".", "")),
    "spreadsheet numbers": "No,Black,White\n" + replaced(MOVES, (".", ".0"), (" ", ",")),
    "white numbered too": re.sub(r"(\d+)\. (\S+) ", r"\1. \2 \1... ", MOVES),
    "each numbered": each_move("{n}. {move}"),
    "no numbers": each_move("{move}", " "),
    "commas": each_move("{move}", ","),
    "semicolons": each_move("{move}", "; "),
    "tabs": each_move("{move}", "\t"),
    "quoted cells": each_move('"{n}","{move}"'),
    "table": "| No | Move |\n|---|---|\n" + each_move("| {n} | {move} |"),
    "dash bullets": each_move("- {move}"),
    "star bullets": each_move("* {move}"),
    "annotations": each_move("{move}!? $1", " "),
    **{
        f"evaluated {gap}{sign}": each_move(f"{{n}}. {{move}}{gap}{sign}", " ")
        for sign in (*"±∓⩲⩱∞=", "+-", "-+", "−+", "+=", "=+", "+/-", "-/+", "!±", "(+-)")
        for gap in ("", " ")
    },
    "evaluated without numbers": each_move("{move} -+", " "),
    "label": "Moves: " + MOVES,
    "notes": replaced(MOVES, ("\n9.", "\n# The plan was c4\n9.")),
    "score": MOVES + "1-0",
    "other score": MOVES + "0–1",
    "words for the result": MOVES + "Black resigns.",
    "repeated result": MOVES + '[Result "white"]',
}
TYPED_TAGS = {
    "curly": re.sub(r'"(.*)"', r"“\1”", TAGS),
    "guillemets": re.sub(r'"(.*)"', r"« \1 »", TAGS),
    "single quotes": replaced(TAGS, ('"', "'")),
    "no quotes": replaced(TAGS, ('"', "")),
    "no brackets": re.sub(r"[][]", "", TAGS),
    "colons": re.sub(r'\[(\w+) "(.*)"\]', r"\1: \2", TAGS),
    "spaces": replaced(TAGS, ("[", "  [ "), ("]", " ] ")),
    "one line": replaced(TAGS, ("\n", "")),
    "case": replaced(TAGS, ("Black", "BLACK"), ("Rules", "rules"), ("white", "White")),
    "french": replaced(TAGS, ("Black", "Noirs"), ("Result", "Résultat"), ("white", "blancs")),
    "full width": TAGS.translate({code: FULL_WIDTH[code] for code in b'[]"'}),
    "spreadsheet": "\n".join('"' + t.replace('"', '""') + '",,' for t in TAGS.split("\n")),
    "chess date": replaced(TAGS, ("2026-12-25", "2026.12.25")),
    "day first": replaced(TAGS, ("2026-12-25", "25/12/2026")),
    "no rules": replaced(TAGS, ('[Rules "niger"]', "")),
    "said twice": TAGS + '[White "Sani"]',
}
SAVED = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "mixed encodings": "Journée\n".encode() + CLEAN.encode("cp1252"),
    "mark in a string": "\ufeff" + CLEAN,
    "crlf": replaced(CLEAN, ("\n", "\r\n")),
    "cr": replaced(CLEAN, ("\n", "\r")),
    "blank lines": replaced(CLEAN, ("\n", " \n\n")),
    "no line ends": replaced(CLEAN, ("\n", " ")),
    "ctrl-z": CLEAN + "\x1a",
    "tags last": f"{MOVES}\n{TAGS}",
    "quoted in a mail": re.sub(r"(?m)^", "> ", CLEAN),
    "fenced": f"```text\n{CLEAN}```\n",
    **{f"moves: {name}": f"{TAGS}\n\n{moves}" for name, moves in TYPED_MOVES.items()},
    **{f"tags: {name}": f"{tags}\n\n{MOVES}" for name, tags in TYPED_TAGS.items()},
}


def test_the_standard_form():
    text = (
        '[Rules "niger"]\n[Black "Guest"]\n[White "Apprentice"]\n[Date "2026-12-25"]\n'
        '[Result "white"]\n[Reason "resignation"]\n\n1. c3 d3 2. c2 d4 3. b4 e2\n'
    )
    game = Game.from_text(moves=["c3", "d3", "c2", "d4", "b4", "e2"])
    record = Record(game, "Guest", "Apprentice", "2026-12-25", "white", "resignation")
    assert write_record(record) == text
    assert read_record(text) == record


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_like_the_clean_record(name):
    assert read_record(SAVED[name]) == RECORD


@pytest.mark.parametrize("size", [0, 250_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_one_accent_at_the_end_of_a_file_is_read_rightly(encoding, size):
    spaces = " " * (size // {"utf-16": 2, "utf-32": 4}.get(encoding, 1))
    assert read_record(f'c3 {spaces}[Black "Zoé"]'.encode(encoding)).black == "Zoé"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["BMW Cup", "MZ club", "OTTO v Ali", "dex"])
def test_a_title_is_not_taken_for_a_binary_signature(title, encoding):
    for name in ("Ali", "Zoé"):
        assert read_record(f'{title}\n[Black "{name}"]\n1. c3 d3'.encode(encoding)).black == name


def test_a_short_file_may_end_in_ctrl_z():
    assert read_record(b"c3 d3\x1a") == read_record("c3 d3")


@pytest.mark.parametrize("moves", ["1. c3 d3", "c3 d3"])
@pytest.mark.parametrize(
    "title",
    ["Game 1", "2026-12-25", "3rd round (1-0)", "Ɗan's [best] game", "مباراة", "A v B", "# Dara"],
)
def test_a_title_is_left_out_and_reported(title, moves):
    record = read_record(f"\n{title}\n=====\n{moves}")
    assert record == Record(Game.from_text(moves=["c3", "d3"]))
    assert record.skipped == (Skipped(2, title),)


def test_a_title_may_name_a_hole_when_the_moves_are_numbered():
    assert len(read_record("The c3 opening\n1. c3 d3").game.moves) == 2


@pytest.mark.parametrize("numbers", ["none", "kept", "pairs", "each"])
def test_forced_passes_may_be_left_out(numbers):
    game = random_game(Rules.parse("niger,take-from=inner"), seed=4, plies=34)
    assert PASS in game.moves
    moves = [str(move) for move in game.moves if move != PASS]
    text = {
        "none": " ".join(moves),
        "kept": write_record(Record(game)).replace("pass", ""),
        "pairs": " ".join(f"{n // 2 + 1}. {m}" if n % 2 == 0 else m for n, m in enumerate(moves)),
        "each": " ".join(f"{n + 1}. {m}" for n, m in enumerate(moves)),
    }[numbers]
    rules = "" if numbers == "kept" else '[Rules "Niger; take–from = inner"]\n'
    assert read_record(rules + text).game == game


def test_numbers_may_start_again_with_the_steps():
    assert read_record(" ".join([*PLIES[:24], "1.", *PLIES[24:26], "2.", PLIES[26]])).game == (
        RECORD.game.rewound(27)
    )


@pytest.mark.parametrize("moves", ["1... d3 2. c2", "1. … d3 2. c2", "... d3 c2", "7...d3 8.c2"])
def test_white_may_move_first_from_a_position(moves):
    record = read_record(f'[Position "……/……/..b…/……/…… w 11 12 0"] {moves}')
    assert write_record(record).endswith('....../...... w 11 12 0"]\n\n1... d3 2. c2\n')


@pytest.mark.parametrize("end", ["", "*", "1-0", "0-1", '[Result "Black"] [Reason "Two pieces"]'])
def test_the_board_supplies_the_result(end):
    record = read_record(f"{LAST_STEP}a2-a3xd1 {end}")
    assert (record.result, record.reason) == ("black", "two-pieces")


@pytest.mark.parametrize(
    ("end", "result", "reason"),
    [
        ("½-½", "draw", ""),
        ("1/2-1/2", "draw", ""),
        ("White resigns", "black", "resignation"),
        ('[Result "*"] [Reason "abandoned"]', "*", "abandoned"),
    ],
)
def test_people_supply_the_result(end, result, reason):
    record = read_record(f"1. c3 d3 {end}")
    assert (record.result, record.reason) == (result, reason)


def test_other_tags_and_comments_are_kept():
    record = read_record('[Club "Zinder"] {Rain} 1. c3 {not\n  [Black "x"] d4} d3')
    assert record.other_tags == (("Club", "Zinder"),)
    assert record.comments == (Comment(0, "Rain"), Comment(1, 'not [Black "x"] d4'))


@pytest.mark.parametrize("name", ['Ali "the Fox" Musa', "N’Dour", "C:\\games\\", "{a} [b]"])
def test_a_name_typed_without_escapes(name):
    assert read_record(f'[Black "{name}"] [White "Sani"]').black == name


def test_an_ambiguous_date_is_kept_as_written():
    assert read_record('[Date "01/02/2026"]').date == "01/02/2026"


def test_escapes_cannot_make_text_that_a_database_refuses():
    assert read_record(r'[Black "\u0000\ud800"]').black == "\ufffd\ufffd"
