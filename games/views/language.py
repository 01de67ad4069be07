"""Django's `set_language` view, wrapped to send the `language_chosen` signal."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.i18n import set_language

from games.models import Device
from games.players.visitors import visitor_of
from games.signals import language_chosen


def choose(request: HttpRequest) -> HttpResponse:
    response = set_language(request)
    chosen = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
    device_id = visitor_of(request).device_id
    if device_id and chosen and chosen.value in dict(settings.LANGUAGES):
        language_chosen.send(Device, device_id=device_id, language=chosen.value)
    return response
