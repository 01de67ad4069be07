"""`<game:game_id>` in any app's routes."""

from django.urls.converters import StringConverter

from games.models.game import ID_PATTERN


class GameIdConverter(StringConverter):
    regex = ID_PATTERN
