from django.dispatch import Signal

# Sent inside the transaction that folds one player into another, with `leaving` and `staying`.
# Whatever an app keeps for `leaving` must move across now, or it is deleted with that player.
players_merging = Signal()
