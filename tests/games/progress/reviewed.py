"""Games with a review whose findings the test chooses, and the pages as text."""

import html
import re

from engine.review import Assessment, Opinion
from engine.rules import Side
from games.jobs import queue
from games.models import Game
from games.services import board
from games.services.change import changing
from games.study.models import Review
from tests.games.people import Visitor
from tests.games.study.samples import RACE, THROWN_AWAY, do_all_jobs


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", markup, flags=re.DOTALL)).split())


def play(game, moves):
    with changing(game) as change:
        for move in moves:
            board.play(change, move)


def store_review(game, falls):
    """`falls` maps a ply to the chances that its mover gave away, from level, and soon got back."""
    game = Game.objects.get(pk=game)
    played, level = game.replayed(), Opinion(0.5)
    assessments = [Assessment(level)] * len(played.positions)
    for ply, fall in falls.items():
        before, move = played.rewound(ply - 1), played.moves[ply - 1]
        rival = next(each for each in before.legal_moves if each != move)
        chances = 0.5 - fall if before.position.turn is Side.BLACK else 0.5 + fall
        assessments[ply] = Assessment(Opinion(chances), Opinion(0.5, (rival,)))
    positions = [each.encode() for each in assessments]
    Review.objects.create(game=game, version=game.version, positions=positions)


class Learner(Visitor):
    def reads(self, path, section="main"):
        pattern = (
            r"<main.*</main>" if section == "main" else rf'<section[^>]*"{section}">.*?</section>'
        )
        found = re.search(pattern, self.get(path).text, re.DOTALL)
        return text_of(found[0]) if found else ""

    def review(self, game):
        """By the engine itself."""
        self.post(f"/g/{game}/review/progress", {"version": self.state(game)["version"]})
        do_all_jobs()
        return game

    def throw_away(self, **fields):
        """A reviewed loss to the Novice, which turned on a1-a2 where c2-c1 would have won."""
        game = self.new_game("novice", colour="black", position=RACE, **fields)
        self.play(game, THROWN_AWAY[0])
        queue.complete(queue.lease_next("quick"), THROWN_AWAY[1])
        return self.review(game)

    def answer(self, game, action, **fields):
        """Waits for the engine, as the page does."""
        url = f"/mistakes/{game}/answer?version={Game.objects.get(pk=game).version}"
        while (response := self.post(url, {"action": action, **fields})).status_code == 204:
            assert do_all_jobs()
        return response

    def tries(self, game, move):
        response = self.answer(game, "move", move=move)
        assert response.status_code == 200, response.text
        return text_of(re.search(r'<p id="status".*?</p>', response.text)[0])

    @property
    def dealt(self):
        return self.get("/mistakes/next").url.removeprefix("/mistakes").lstrip("/")

    def follow_link_of(self, other):
        token = re.search(r"/continue#(\w+)", other.post("/devices/link").text)[1]
        assert self.post("/continue", {"token": token}).status_code == 302
