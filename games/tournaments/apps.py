from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games import signals
        from games.tournaments.services import cleanup, results

        signals.game_ended.connect(results.on_game_ended)
        signals.players_leaving.connect(cleanup.on_players_leaving)
