from django.urls import path, re_path

from games.offline.views import exchange, kept

urlpatterns = [
    path("offline", kept.home, name="offline-home"),
    path("offline/game", kept.game, name="offline-game"),
    re_path(r"^offline/play/(?P<kind>computer|local)\Z", kept.setup, name="offline-setup"),
    path("offline/rules", kept.rules, name="offline-rules"),
    path("offline/away", kept.away, name="offline-away"),
    path("offline/kit.json", kept.offline_data),
    path("offline/weights-<slug:name>.npy", kept.weights, name="offline-weights"),
    path("offline/games", exchange.games),
]
