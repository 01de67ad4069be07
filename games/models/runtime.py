"""Short-lived rows that keep games going: jobs, presence and the heartbeat."""

from django.db import models
from django.utils import timezone

from games.models.game import Game


class Job(models.Model):
    """A queued job. The table is the queue, and leasing a job moves `due_at` forward."""

    # A job is for one version of a game, or else for whatever `subject` names.
    game = models.ForeignKey(Game, models.CASCADE, related_name="jobs", db_index=False, null=True)
    version = models.PositiveIntegerField(default=0)
    subject = models.CharField(max_length=64, blank=True)
    kind = models.CharField(max_length=12)
    queue_name = models.CharField(max_length=12, db_column="lane")
    # Low priority: other jobs in its queue go first.
    is_patient = models.BooleanField(default=False)
    # Owners take turns. `place` is the sort key, which all of an owner's jobs in a queue share.
    owner = models.CharField(max_length=32, blank=True, default="", db_default="")
    place = models.PositiveBigIntegerField(default=0, db_default=0)
    # When a page last polled for the result. If this is set, the job is dropped once polls stop.
    wanted_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "kind"], name="one_job_of_a_kind"),
            models.UniqueConstraint(
                fields=["subject", "kind"],
                condition=models.Q(game__isnull=True),
                name="one_job_for_a_subject",
            ),
        ]
        indexes = [models.Index(fields=["queue_name", "due_at"], name="jobs_by_lane")]

    def __str__(self) -> str:
        if self.game_id is None:
            return f"{self.kind} for {self.subject}"
        return f"{self.kind} for game {self.game_id} at version {self.version}"


class Presence(models.Model):
    """How many sockets one process holds for one role in one game, and when that was written."""

    game = models.ForeignKey(
        Game, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    source = models.CharField(max_length=16)
    role = models.CharField(max_length=7)
    count = models.PositiveIntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "source", "role"], name="one_count_per_role")
        ]

    def __str__(self) -> str:
        return f"{self.count} as {self.role} in game {self.game_id}"


class Heartbeat(models.Model):
    """One row, updated while any web process runs. A gap between updates is an outage."""

    beat_at = models.DateTimeField()
    recovered_at = models.DateTimeField()
    # The length of all outages so far.
    outages_ms = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return f"beat at {self.beat_at}"
