"""A game's moves, and the record that it was imported from."""

from django.db import models
from django.utils import timezone

from games.models.game import Game


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField()  # From 1.
    text = models.CharField(max_length=8)
    # The position and the clocks once the move was made.
    position = models.CharField(max_length=80)
    black_ms = models.IntegerField(default=0)
    white_ms = models.IntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_per_ply")]

    def __str__(self) -> str:
        return f"{self.ply}: {self.text}"


class Source(models.Model):
    """The full record of an imported game, with its comments, tags and unshortened names."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="source")
    record = models.TextField()  # In standard form.
    comments = models.JSONField(default=list)  # [ply, text]; a ply may come more than once.
    skipped = models.JSONField(default=list)  # [line, text] of the first titles or notes left out.
    changed_names = models.JSONField(default=list)  # Names that had to be altered to fit the seats.

    def __str__(self) -> str:
        return f"source of game {self.game_id}"
