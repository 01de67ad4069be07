import io

from click.testing import CliRunner

from engine.cli import replay
from engine.records import MAX_FILE_BYTES


def test_it_prints_the_standard_form_and_says_what_it_left_out(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("Club night\n[Black “Ɗanjuma”]\nC3, D3", encoding="utf-16")
    result = CliRunner().invoke(replay, [str(path)])
    assert result.exit_code == 0
    assert result.stdout == '[Rules "niger"]\n[Black "Ɗanjuma"]\n[Result "*"]\n\n1. c3 d3\n'
    assert result.stderr == "line 1: left out 'Club night' as a title or a note\n"


def test_a_refusal_prints_no_part_of_the_game():
    result = CliRunner().invoke(replay, ["-"], input="c3\nc3")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "line 2, White's move 1: c3 is illegal: that hole is not empty" in result.stderr


def test_several_games_are_all_printed_or_none_is():
    empty = '[Rules "niger"]\n[Black "Ali"]\n[Result "white"]\n[Reason "time"]\n'
    text = f'{empty}\n[Rules "open"]\n[Black "Sani"]\n[Result "*"]\n\n1. c3 d3\n\n{empty}'
    assert CliRunner().invoke(replay, ["-"], input=text).stdout == text
    result = CliRunner().invoke(replay, ["-"], input=text.replace("d3", "c3"))
    assert (result.exit_code, result.stdout, "line 10," in result.stderr) == (1, "", True)


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.txt"):
        result = CliRunner().invoke(replay, [str(path)])
        assert result.exit_code == 1
        assert path.name in result.stderr


def test_standard_input_is_not_read_past_the_limit():
    stream = io.BytesIO(b" " * 2 * MAX_FILE_BYTES)
    sizes = []
    read = stream.read
    stream.read = lambda size=-1: sizes.append(size) or read(size)
    result = CliRunner().invoke(replay, ["-"], input=stream)
    assert result.exit_code == 1
    assert "64 MB" in result.stderr
    assert min(sizes) >= 0
    assert sum(sizes) == MAX_FILE_BYTES + 1
