"""What the engine has worked out. All of it can be worked out again."""

from django.db import models
from django.utils import timezone

from engine.review import Assessment
from games.models import Game


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveIntegerField()
    positions = models.JSONField(default=list)  # An encoded `Assessment` for each one so far.
    sketch = models.JSONField(null=True)  # Black's chances in every position, roughly.
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"review of game {self.game_id} at version {self.version}"

    @property
    def assessments(self) -> list[Assessment]:
        return [Assessment.decode(each) for each in self.positions]

    def covers(self, game: Game) -> bool:
        return len(self.positions) > game.ply


class Question(models.Model):
    """A position put to the engine. It names nobody, and whoever asks it shares the answer."""

    key = models.CharField(primary_key=True, max_length=64)  # A hash of `arguments`.
    arguments = models.JSONField()
    answer = models.JSONField(default=list)  # Encoded `Opinion`s, best first.
    failed = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"question {self.key}"
