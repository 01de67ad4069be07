"""Visitors who use the site through Django's test client."""

from django.test import Client

from engine.queues import QueueName
from games.jobs import queue


class Visitor(Client):
    def new_game(self, opponent, **fields):
        response = self.post("/new", {"opponent": opponent, **fields})
        assert response.status_code == 302, response.text
        return response.url.removeprefix("/g/")

    def state(self, game):
        return self.get(f"/g/{game}/state.json").json()

    def send(self, game, action, **fields):
        fields.setdefault("version", self.state(game)["version"])
        return self.post(f"/g/{game}/act", {"action": action, **fields})

    def act(self, game, action, **fields):
        return self.send(game, action, **fields).status_code

    def play(self, game, *moves):
        for move in moves:
            response = self.send(game, "move", move=move)
            assert response.status_code == 200, response.text

    def sees(self, game):
        return self.get(f"/g/{game}/board").text


def friends(**fields):
    black, white = Visitor(), Visitor()
    game = black.new_game("friend", colour="black", **fields)
    assert white.post(f"/g/{game}/join").status_code == 302
    return game, black, white


def take_turns(game, black, white, *moves):
    for move in moves:
        (black if black.state(game)["turn"] == "black" else white).play(game, move)


def computer_answers(move):
    queue.complete(queue.lease_next(QueueName.QUICK), move)
