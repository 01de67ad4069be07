"""Someone who works through lessons and puzzles by Django's test client."""

import html
import re
from typing import NamedTuple

from django.test import Client

from engine.puzzles import shipped_puzzles
from tests.harness.markup import parse


def find_puzzle(theme, grade):
    return next(p for p in shipped_puzzles().values() if (p.theme, p.grade) == (theme, grade))


def solution(puzzle):
    return [str(next(iter(answers.right))) for _, answers in puzzle.main_line()]


def wrong_move(puzzle):
    return str(next(move for move in puzzle.start.legal_moves if move not in puzzle.answers.right))


def status_in(partials):
    return html.unescape(
        re.sub("<[^>]*>", "", re.search(r'(?s)<p id="status".*?</p>', partials)[0])
    )


class Answer(NamedTuple):
    html: str
    retry: str  # The scene to go back to after a refutation.
    solved: bool

    @classmethod
    def of(cls, response):
        verdict = parse(response).select_one("#verdict")
        scene = response.text.partition('<div id="verdict"')[0]
        return cls(scene, verdict["data-retry"], verdict.has_attr("data-solved"))


def play(post, path, *moves):
    """Sends the moves through `post(address, fields)`, and returns the answer to the last."""
    line = ""
    for move in moves:
        response = post(f"{path}/answer", {"action": "move", "line": line, "move": move})
        assert 'id="verdict"' in response.text, response.text
        line = parse(response).select_one("[data-line]")["data-line"]
    return Answer.of(response)


class Learner(Client):
    def ask(self, path, action, **fields):
        return self.post(f"{path}/answer", {"action": action, **fields})

    def play(self, path, *moves):
        return play(self.post, path, *moves)

    def solve(self, puzzle):
        assert self.play(f"/puzzles/{puzzle.id}", *solution(puzzle)).solved

    def standing(self, puzzle):
        page = self.get(f"/puzzles/{puzzle.theme}").text
        return re.search(rf'class="token (\w+)" href="/puzzles/{puzzle.id}', page)[1]
