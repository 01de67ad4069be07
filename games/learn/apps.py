from django.apps import AppConfig

from games.signals import players_merging


class LearnConfig(AppConfig):
    name = "games.learn"

    def ready(self) -> None:
        from games.learn.progress import merge

        players_merging.connect(merge)
