from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games import signals
        from games.clubs import cleanup

        signals.players_leaving.connect(cleanup.on_players_leaving)
