"""Who wants notifications, the key that signs them, and when to look at a slow game's clock."""

from django.db import models

from games.models import Device, Game

ENDPOINT_LENGTH = 2000


class Subscription(models.Model):
    """It is the device's, so it follows a private link and goes when the device does."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="subscription")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=8)
    site = models.CharField(max_length=255)  # The host name, by which we sign as the sender.
    rests_until = models.DateTimeField(null=True)  # Its push service has asked to be left alone.

    def __str__(self) -> str:
        return f"subscription of device {self.device_id}"


class LostSubscription(models.Model):
    """A device that still wants notifications, though its push service has dropped it."""

    # There is no constraint, so that a row written during Forget me cannot make that fail.
    device = models.OneToOneField(
        Device,
        models.CASCADE,
        primary_key=True,
        related_name="lost_subscription",
        db_constraint=False,
    )

    def __str__(self) -> str:
        return f"lost subscription of device {self.device_id}"


class SigningKey(models.Model):
    """One row. Browsers tie each subscription to this key, so it must never change."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "the key that signs notifications"


class Alarm(models.Model):
    """The earliest that a slow game can be short of time. Moves only make that later."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"alarm for game {self.game_id}"
