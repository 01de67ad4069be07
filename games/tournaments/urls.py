from django.urls import include, path

from games.tournaments.views import actions, exports, joining, pages, polls
from games.views.redirects import posted_from

_within = [
    path("join", posted_from("tournament", actions.join), name="tournament-join"),
    path("act", posted_from("tournament", actions.act), name="tournament-act"),
    path("take", posted_from("tournament", joining.take), name="tournament-take"),
    path("news", polls.news),
    path("call", polls.call),
    path("screen", polls.screen, name="tournament-screen"),
    path("screen/news", polls.screen_news),
    path("pairings", pages.pairing_sheet),
    path("table", pages.cross_table),
    path("players/<int:entrant_id>", pages.player, name="tournament-player"),
    path("results/<int:pairing_id>", pages.result),
    path("state.json", exports.state),
    path("results.csv", exports.results),
    path("games.txt", exports.records),
]

urlpatterns = [
    path("t/new", joining.new, name="new-tournament"),
    path("t/<game:tournament_id>", pages.page, name="tournament"),
    path("t/<game:tournament_id>/", include(_within)),
    path("join", joining.by_code, name="join-by-code"),
    path("join/<str:code>", joining.by_code, name="code"),
]
