"""The core app's configuration."""

from django.apps import AppConfig
from django.urls import register_converter

from games.signals import game_ended


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.players import ladder
        from games.views.converters import GameIdConverter

        register_converter(GameIdConverter, "game")
        game_ended.connect(ladder.unlock_after)
