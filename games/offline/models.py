from django.db import models

from games.models import Game


class Removal(models.Model):
    """A game or a device that was deleted on purpose. It holds only a hash and a day."""

    key = models.CharField(primary_key=True, max_length=32)
    day = models.DateField(db_index=True)

    def __str__(self) -> str:
        return f"removal {self.key}"


class Fork(models.Model):
    """A game that holds a device's moves, because they diverged from those of `original`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    original = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"fork {self.game_id} of {self.original_id}"
