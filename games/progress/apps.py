from django.apps import AppConfig
from django.db.models.signals import post_save


class ProgressConfig(AppConfig):
    name = "games.progress"

    def ready(self) -> None:
        from games.learn.progress import exercise_solved
        from games.progress import indexing, streaks
        from games.signals import players_merging
        from games.study.models import Review

        post_save.connect(indexing.on_review_saved, Review)
        exercise_solved.connect(streaks.on_solved)
        players_merging.connect(indexing.on_merge)
        players_merging.connect(streaks.on_merge)
