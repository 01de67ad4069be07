from django.urls import path

from games.study.views import analysis, records, review

urlpatterns = [
    path("g/<game:game_id>/review", review.page, name="review"),
    path("g/<game:game_id>/review/progress.json", review.progress, name="review-progress"),
    path("g/<game:game_id>/review/attempt.json", review.attempt, name="review-attempt"),
    path("g/<game:game_id>/analysis", analysis.of_game, name="game-analysis"),
    path("analysis", analysis.page, name="analysis"),
    path("analysis/setup", analysis.setup, name="analysis-setup"),
    path("analysis/board.json", analysis.board, name="analysis-board"),
    path("analysis/lines.json", analysis.lines, name="analysis-lines"),
    path("import", records.page, name="import"),
]
