"""Round trips and fuzzing, of records and of positions."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.records import Comment, Record, RecordError, read_record, write_record
from engine.rules import Game, RulesError, parse_position
from tests.random_games import EVERY_RULE_SET, random_game

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
AWKWARD = [*"\"\\[]{}\n\r\t “”«»'…;%#｝］\u2028\ufeff", '"]', "\\u0041", '[White "', "1. c3"]
FRAGMENTS = [
    *AWKWARD,
    *"-x*.,()!",
    *("c3", "d3", "c4", "f5", "pass", "2.", "1...", "1-0", "draw", "Title", "Black:", "\x00"),
    *('[Result "white"]', '[Reason "time"]', '[Rules "open"]', '[Date "', "[Position "),
]
texts = st.lists(
    st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1), max_size=6
).map("".join)
noise = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=8).map("".join)


@cache
def whole_game(seed):
    return random_game(EVERY_RULE_SET[seed * 7 % len(EVERY_RULE_SET)], seed)


@st.composite
def games(draw):
    whole = whole_game(draw(st.integers(0, 19)))
    end = len(whole.moves) - draw(st.integers(0, len(whole.moves)))
    start = draw(st.just(0) | st.integers(0, end))
    return Game(whole.rules, whole.positions[start : end + 1], whole.moves[start:end])


@st.composite
def records(draw):
    game = draw(games())
    endings = [("*", ""), ("*", "abandoned"), ("black", "time"), ("draw", "agreement")]
    outcome = game.outcome
    ending = (outcome.result, outcome.reason) if outcome else draw(st.sampled_from(endings))
    comments = st.builds(Comment, st.integers(0, len(game.moves)), texts)
    tags = st.tuples(st.sampled_from(["Event", "Time_Control", "Ƙauye"]), texts)
    return Record(
        game,
        draw(texts),
        draw(texts),
        draw(st.just("") | st.dates().map(str)),
        *ending,
        other_tags=tuple(draw(st.lists(tags, max_size=2))),
        comments=tuple(sorted(draw(st.lists(comments, max_size=3)))),
    )


@st.composite
def damaged(draw, originals):
    text = draw(originals)
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(noise) + text[at + draw(st.integers(0, 4)) :]


@seeded
@given(records())
def test_what_is_written_reads_back(record):
    read = read_record(write_record(record).encode())
    assert read == record
    assert not read.skipped


@settings(seeded, max_examples=400)
@given(st.binary() | noise | damaged(games().map(lambda g: write_record(Record(g.rewound(30))))))
def test_anything_is_read_stably_or_refused_in_one_line(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 800
    else:
        assert read_record(write_record(record).encode()) == record


@st.composite
def boards(draw):
    holes = draw(st.text("bw....", min_size=30, max_size=30))
    ranks = "/".join(holes[at : at + 6] for at in range(0, 30, 6))
    hands = draw(st.sampled_from(["0 0", "0 1", "3 2", "12 12"]))
    rest = draw(st.sampled_from(["0", "59", "999", "0 -,-", "1 a5-a4,-", "1 a5-a5,b5-c5"]))
    return f"{ranks} {draw(st.sampled_from('bw'))} {hands} {rest}"


@settings(seeded, max_examples=300)
@given(
    noise | boards() | damaged(games().map(lambda game: str(game.position))),
    st.sampled_from(EVERY_RULE_SET),
)
def test_any_position_is_playable_or_refused_in_one_line(text, rules):
    try:
        position = parse_position(text, rules)
    except RulesError as error:
        assert str(error).isprintable()
    else:
        assert parse_position(str(position), rules) == position
        game = Game(rules, (position,))
        assert game.outcome or game.legal_moves
        for move in game.legal_moves[:3]:
            after = game.push(move).position
            assert parse_position(str(after), rules) == after
