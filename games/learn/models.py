"""How far each player has come."""

from django.db import models

from games.models import Player


class Standing(models.IntegerChoices):
    """Higher is better, and a stored one never falls."""

    TRIED = 1
    SOLVED = 2
    FLAWLESS = 3  # With no wrong move and no hint before it.


class Progress(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="progress", db_index=False)
    exercise = models.CharField(max_length=32)  # "lesson:drop", "puzzle:1f0c9a2b"
    standing = models.PositiveSmallIntegerField(choices=Standing)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "exercise"], name="one_standing_each")
        ]

    def __str__(self) -> str:
        return f"{self.exercise} of player {self.player_id}"
