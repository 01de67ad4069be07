"""Push subscriptions, the key that signs notifications, and low-time alarms."""

from django.db import models

from games.models import Device, Game

ENDPOINT_LENGTH = 2000


class Subscription(models.Model):
    """A device's push subscription.

    It follows the device to another player, and is deleted with it.
    """

    device = models.OneToOneField(Device, models.CASCADE, related_name="subscription")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=8)
    site = models.CharField(max_length=255)  # The site's host name, which is the VAPID subject.
    rests_until = models.DateTimeField(null=True)  # Set from the push service's Retry-After header.

    def __str__(self) -> str:
        return f"subscription of device {self.device_id}"


class LostSubscription(models.Model):
    """A device that still wants notifications, though its push service has dropped it."""

    # There is no database constraint, so a row written during Forget me cannot make that fail.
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
    """The VAPID key, in one row. Browsers tie subscriptions to it, so it must never change."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "the key that signs notifications"


class Alarm(models.Model):
    """The earliest time that a game can need a low-time alert. Moves can only make that later."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"alarm for game {self.game_id}"
