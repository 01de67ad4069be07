from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "games.study"

    def ready(self) -> None:
        from games.commands import jobs
        from games.study import questions, reviews

        jobs.KINDS.update(reviews.JOB_KINDS)
        jobs.SUBJECT_KINDS[questions.QUESTION] = questions.JOB_KIND
