from django.urls import path

from games.progress.views import mistakes, overview

urlpatterns = [
    path("progress", overview.page, name="progress"),
    path("mistakes", mistakes.index, name="mistakes"),
    path("mistakes/next", mistakes.next_mistake, name="next_mistake"),
    path("mistakes/<game:game_id>", mistakes.page, name="mistake"),
    path("mistakes/<game:game_id>/answer", mistakes.answer, name="mistake_answer"),
]
