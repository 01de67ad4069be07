"""The core app's URLs. config/asgi.py routes the sockets."""

from django.urls import path, re_path

from games.views import (
    api,
    devices,
    game,
    home,
    installing,
    language,
    pages,
    pictures,
    private_links,
    your_games,
)
from games.views.redirects import posted_from

urlpatterns = [
    path("", home.home, name="home"),
    re_path(r"^play/(?P<kind>computer|friend|local)$", home.setup, name="setup"),
    path("new", posted_from("home", home.new_game), name="new"),
    path("games", your_games.page, name="games"),
    path("games/list", your_games.listing, name="game-list"),
    path("games/<game:game_id>/remove", your_games.remove, name="remove"),
    path("g/<game:game_id>", game.page, name="game"),
    path("g/<game:game_id>/join", posted_from("game", game.join), name="join"),
    path("g/<game:game_id>/latest", game.latest, name="latest"),
    path("g/<game:game_id>/preview.png", pictures.game_preview, name="preview"),
    path("g/<game:game_id>/act", api.act, name="act"),
    path("g/<game:game_id>/unsent", api.unsent_move, name="unsent-move"),
    path("g/<game:game_id>/board", api.board, name="board"),
    path("g/<game:game_id>/state.json", api.state, name="state"),
    path("g/<game:game_id>/record.txt", api.record, name="record"),
    path("devices", devices.page, name="devices"),
    path("devices/link", posted_from("devices", devices.make_link), name="make-link"),
    path("devices/revoke", posted_from("devices", devices.revoke), name="revoke"),
    path("devices/sign-out", posted_from("devices", devices.sign_out), name="sign-out"),
    path("devices/leave", posted_from("devices", devices.leave), name="leave"),
    path("devices/forget", posted_from("devices", devices.forget), name="forget"),
    path("continue", private_links.follow, name="continue"),
    path("rules", pages.rules, name="rules"),
    path("language", language.choose, name="language"),
    path("preview.png", pictures.site_preview, name="site-preview"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker),
    path("favicon.ico", pictures.favicon),
    path("apple-touch-icon.png", pictures.icon, {"size": "180"}),
    re_path(r"^icon-(?P<size>192|512)\.png\Z", pictures.icon, name="icon"),
]
