from django.apps import AppConfig
from django.db.models.signals import post_delete


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    label = "reminders"  # Released migrations, tables and backups have this label.

    def ready(self) -> None:
        from games import signals
        from games.notifications import listeners, subscriptions
        from games.notifications.models import Subscription

        signals.game_started.connect(listeners.on_start)
        signals.move_played.connect(listeners.on_move)
        signals.moves_taken_back.connect(listeners.on_turn)
        signals.offer_made.connect(listeners.on_offer)
        signals.game_ended.connect(listeners.on_end)
        signals.match_forfeited.connect(listeners.on_end)
        signals.players_merging.connect(subscriptions.on_merge)
        signals.language_chosen.connect(subscriptions.on_language)
        post_delete.connect(subscriptions.on_delete, Subscription)
