from django.urls import include, path

from games.tournaments.views import acts, entrance, exports, pages, polls
from games.views.redirects import posted_from

_within = [
    path("join", posted_from("tournament", acts.join), name="tournament-join"),
    path("act", posted_from("tournament", acts.act), name="tournament-act"),
    path("take", posted_from("tournament", entrance.take), name="tournament-take"),
    path("news", polls.news),
    path("call", polls.call),
    path("screen", polls.screen, name="tournament-screen"),
    path("screen/news", polls.screen_news),
    path("table", pages.cross_table),
    path("players/<int:entrant_id>", pages.player, name="tournament-player"),
    path("results/<int:pairing_id>", pages.result),
    path("state.json", exports.state),
    path("results.csv", exports.results),
    path("games.txt", exports.records),
]

urlpatterns = [
    path("t/new", entrance.new, name="new-tournament"),
    path("t/<game:tournament_id>", pages.page, name="tournament"),
    path("t/<game:tournament_id>/", include(_within)),
    path("join", entrance.by_code, name="join-by-code"),
    path("join/<str:code>", entrance.by_code, name="code"),
]
