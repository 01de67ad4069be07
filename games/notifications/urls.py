from django.urls import path

from games.notifications import views
from games.views.redirects import posted_from

urlpatterns = [
    path("devices/push", views.subscription, name="push"),
    path("devices/push/off", posted_from("devices", views.turn_off), name="push-off"),
    path("g/<game:game_id>/seen", views.ending_seen, name="ending-seen"),
]
