"""Someone who works through lessons and puzzles by Django's test client."""

import html
import re

from django.test import Client

from engine.puzzles import shipped_puzzles


def find_puzzle(theme, grade):
    return next(p for p in shipped_puzzles().values() if (p.theme, p.grade) == (theme, grade))


def solution(puzzle):
    return [str(next(iter(answers.right))) for _, answers in puzzle.main_line()]


def wrong_move(puzzle):
    return str(next(move for move in puzzle.start.legal_moves if move not in puzzle.answers.right))


def status_in(partials):
    return html.unescape(re.sub("<.*?>", "", re.search(r'<p id="status".*?</p>', partials)[0]))


class Learner(Client):
    def ask(self, path, action, **fields):
        return self.post(f"{path}/answer.json", {"action": action, **fields})

    def play(self, path, *moves):
        """Returns the answer to the last move."""
        line = ""
        for move in moves:
            response = self.ask(path, "move", line=line, move=move)
            assert response.status_code == 200, response.text
            line = re.search(r'data-line="(.*?)"', response.json()["html"])[1]
        return response.json()

    def solve(self, puzzle):
        assert self.play(f"/puzzles/{puzzle.id}", *solution(puzzle))["solved"]

    def standing(self, puzzle):
        page = self.get(f"/puzzles/{puzzle.theme}").text
        return re.search(rf'class="token (\w+)" href="/puzzles/{puzzle.id}', page)[1]
