"""The path converter for `<game:game_id>`, which any app's URLs can use."""

from django.urls.converters import StringConverter

from games.models.game import ID_PATTERN


class GameIdConverter(StringConverter):
    regex = ID_PATTERN
