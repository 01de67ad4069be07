"""The root URLconf, which includes the URLs of every app under games/."""

from django.conf import settings
from django.urls import include, path

_APPS = [app for app in settings.INSTALLED_APPS if app.partition(".")[0] == "games"]

urlpatterns = [path("", include(f"{app}.urls")) for app in _APPS]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
