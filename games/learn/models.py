"""Each player's progress in lessons and puzzles."""

from django.db import models

from games.models import Player


class Standing(models.IntegerChoices):
    """How well an exercise has gone. Higher is better, and a stored value never falls."""

    TRIED = 1
    SOLVED = 2
    FLAWLESS = 3  # Solved with no wrong move and no hint.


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
