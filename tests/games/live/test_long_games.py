import pytest

from games.exceptions import TooFast
from games.live.handshake import Handshake
from games.models import Game
from games.players import rate_limits
from tests.games.people import Visitor


def test_a_long_game_counts_as_several_connections(settings, monkeypatch):
    settings.DARA_RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "CONNECTIONS", rate_limits.Rate(25, 3600, "Too fast."))
    game = Visitor().new_game("local")
    Game.objects.update(ply=1000)
    handshake = Handshake(game, "en", None, "127.0.0.1", "a cookie", False, False, {})
    handshake.load()
    handshake.load()
    with pytest.raises(TooFast):
        handshake.load()
