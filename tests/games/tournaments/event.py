"""A host and players who use a tournament through Django's test client."""

from games.tournaments.models import Tournament
from tests.games.people import Visitor


class Event:
    def __init__(self, players=0, **fields):
        self.host = Visitor()
        response = self.host.post("/t/new", {"name": "Friday club", **fields})
        assert response.status_code == 302, response.text
        self.url = response.url
        Tournament.objects.update(seed=1)
        self.players = {}
        for number in range(1, players + 1):
            self.join(f"P{number}")

    def join(self, nickname, visitor=None):
        visitor = visitor or Visitor()
        response = visitor.post(f"{self.url}/join", {"nickname": nickname})
        assert response.status_code == 302, response.text
        self.players[self.id_of(visitor)] = visitor
        return visitor

    def state(self, visitor=None):
        return (visitor or self.host).get(f"{self.url}/state.json").json()

    def id_of(self, visitor):
        return self.state(visitor)["you"]["player"]

    def game_of(self, visitor):
        return self.state(visitor)["you"]["game"]

    def act(self, action, by=None, **fields):
        """200 stands for the redirect that follows a success."""
        status = (by or self.host).post(f"{self.url}/act", {"action": action, **fields}).status_code
        assert status != 200
        return 200 if status == 302 else status

    def start(self):
        """Returns the first board's game, Black and White."""
        assert self.act("next-round") == 200
        board = self.boards()[0]
        return board["game"], self.players[board["black"]], self.players[board["white"]]

    def boards(self):
        return self.state()["rounds"][-1]

    def finish_round(self):
        """White resigns every game."""
        while live := [each for each in self.boards() if each["game"] and not each["result"]]:
            for board in live:
                assert self.players[board["white"]].act(board["game"], "resign") == 200

    def decide_round(self, result=lambda board: "black"):
        """The host enters every result."""
        while live := [each for each in self.boards() if each["game"] and not each["result"]]:
            for board in live:
                assert self.act("result", game=board["game"], result=result(board)) == 200

    def play_on(self, result=lambda board: "black", rounds=60):
        for _ in range(rounds):
            if self.state()["status"] == "finished":
                return
            assert self.act("next-round") == 200
            self.decide_round(result)

    def paired(self):
        return {board[side] for board in self.boards() for side in ("black", "white")} - {None}

    def row(self, entrant_id):
        return next(each for each in self.state()["players"] if each["id"] == entrant_id)

    def check_sums(self):
        state = self.state()
        earned = {each["id"]: each["forfeit_points"] for each in state["players"]}
        for board in (b for boards in state["rounds"] for b in boards if not b["struck"]):
            bye = (float(state["system"] == "swiss"), 0)
            scores = {"black": (1, 0), "white": (0, 1), "draw": (0.5, 0.5), "bye": bye}
            for side, points in zip(
                ("black", "white"), scores.get(board["result"], (0, 0)), strict=True
            ):
                if board[side]:
                    earned[board[side]] = earned.get(board[side], 0) + points
        listed = {each["id"]: each["points"] for each in state["players"]}
        assert listed == dict.fromkeys(listed, 0) | earned
        return listed
