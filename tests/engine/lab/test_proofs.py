import random

import pytest
from click.testing import CliRunner

from engine.cli.puzzles import mine_puzzles
from engine.lab.puzzles.prover import Prover
from engine.puzzles import Aim, Goal, Theme, read_puzzles, shipped_puzzles, write_puzzle
from engine.rules import START

PUZZLES = list(shipped_puzzles().values())


def sample(theme, size, longest=5):
    pool = [each for each in PUZZLES if each.theme is theme and each.aim.moves <= longest]
    return random.Random(7).sample(pool, size)


def achieves(game, move, aim):
    """The meaning of an aim, in the readable rules, with the draws and with no cleverness."""
    solver, after, rest = game.position.turn, game.push(move), aim.after(move)
    if aim.goal is Goal.TAKE and rest.captures == 0:
        return True
    if after.outcome:
        return after.outcome.winner is solver
    if aim.goal is not Goal.WIN and any(reply.victim is not None for reply in after.legal_moves):
        return False
    if rest.moves == 0:
        return aim.goal is Goal.HOLD
    return all(can_achieve(after.push(reply), rest) for reply in after.legal_moves)


def can_achieve(game, aim):
    return any(achieves(game, move, aim) for move in game.legal_moves)


@pytest.mark.parametrize("theme", Theme)
def test_the_readable_rules_find_the_same_right_moves_at_every_turn(theme):
    def check(game, aim, answers):
        assert set(answers.right) == {
            move for move in game.legal_moves if achieves(game, move, aim)
        }
        for move, branch in answers.right.items():
            if branch:
                check(game.push(move).push(branch.reply), aim.after(move), branch.answers)

    for puzzle in sample(theme, 4, longest=3):
        check(puzzle.start, puzzle.aim, puzzle.answers)


@pytest.mark.parametrize("theme", Theme)
def test_proving_a_puzzle_again_gives_the_shipped_answers(theme):
    prover = Prover()
    for puzzle in sample(theme, 8):
        assert prover.answers(puzzle.position, puzzle.aim) == puzzle.answers


@pytest.mark.parametrize("theme", Theme)
def test_a_refutation_leaves_no_way_to_the_aim(theme):
    prover = Prover()
    for puzzle in sample(theme, 8):
        for move, reply in puzzle.answers.refutations.items():
            if reply.victim is None or puzzle.aim.goal is Goal.WIN:
                position = puzzle.start.push(move).push(reply).position
                assert prover.right_moves(position, puzzle.aim.after(move)) == []


def test_an_aim_deep_enough_to_meet_a_draw_is_refused():
    with pytest.raises(ValueError, match="from 1 to 5 moves"):
        Prover().right_moves(START, Aim(Goal.HOLD, 6))


def test_mining_adds_to_a_file_and_changes_nothing_in_it(tmp_path):
    file = tmp_path / "puzzles.jsonl"
    file.write_text(write_puzzle(PUZZLES[0]).rstrip())
    result = CliRunner().invoke(mine_puzzles, [str(file), "--each", "1", "--games", "6"])
    assert result.exit_code == 0, result.output
    first, *new = puzzles = read_puzzles(file)
    assert first == PUZZLES[0]
    assert new
    assert f"{len(new)} new puzzles from 6 games" in result.output
    assert len({(puzzle.theme, puzzle.grade) for puzzle in puzzles}) == len(puzzles)


def test_mining_leaves_alone_a_file_that_is_not_puzzles(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("milk\n")
    result = CliRunner().invoke(mine_puzzles, [str(file)])
    assert (result.exit_code, file.read_text()) == (1, "milk\n")
    assert "line 1, is not a puzzle" in result.output
