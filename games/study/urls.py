from django.urls import path, re_path

from games.study.views import analysis, records, review

_REVIEW = r"^g/(?P<game_id>[A-Za-z0-9]{1,32})/review"

urlpatterns = [
    re_path(rf"{_REVIEW}$", review.page, name="review"),
    re_path(rf"{_REVIEW}/progress\.json$", review.progress, name="review-progress"),
    re_path(rf"{_REVIEW}/attempt\.json$", review.attempt, name="review-attempt"),
    re_path(r"^g/(?P<game_id>[A-Za-z0-9]{1,32})/analysis$", analysis.of_game, name="game-analysis"),
    path("analysis", analysis.page, name="analysis"),
    path("analysis/setup", analysis.setup, name="analysis-setup"),
    path("analysis/board.json", analysis.board, name="analysis-board"),
    path("analysis/lines.json", analysis.lines, name="analysis-lines"),
    path("import", records.page, name="import"),
]
