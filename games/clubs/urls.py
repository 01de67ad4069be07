from django.urls import include, path

from games.clubs.views import actions, creating, exports, pages
from games.views.redirects import posted_from

_within = [
    path("act", posted_from("club", actions.act)),
    path("meeting", pages.meeting),
    path("meeting/screen", exports.meeting_screen),
    path("meeting/screen/news", exports.meeting_screen_news),
    path("teach", actions.teach),
    path("manage", pages.manage, name="club-manage"),
    path("teachers", pages.teachers, name="club-teachers"),
    path("members/<int:member_id>", pages.member, name="club-member"),
    path("screen", exports.screen),
    path("screen/news", exports.screen_news),
    path("state.json", exports.state),
    path("results.csv", exports.results),
]

urlpatterns = [
    # This app is installed before the tournaments, so that it sees whether a club is named.
    path("t/new", creating.new_tournament),
    path("c/new", creating.new_club, name="new-club"),
    path("c/<game:club_id>", pages.page, name="club"),
    path("c/<game:club_id>/", include(_within)),
]
