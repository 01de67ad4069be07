"""The signals by which feature apps follow the core, which never imports them.

Each is sent inside its change's transaction, so a receiver's rows commit or roll back with it.
"""

from django.dispatch import Signal

# These six come with `game`, whose row is written and locked. An imported game sends none.
# `by` is the id of the player who did it, or None.
game_started = Signal()  # Both sides can play: it was made that way, or its free seat was taken.
move_played = Signal()  # With `move` too, the stored row. A forced pass is a move.
game_ended = Signal()  # Also for an aborted game, and an invitation cancelled before any start.
moves_taken_back = Signal()
game_reopened = Signal()  # An undo has taken the ending back, so the game may end again.
match_forfeited = Signal()  # The game is over, and a player has given up the rest of its match.

offer_made = Signal()  # With `game`, which is locked but not yet written, and `by`.
language_chosen = Signal()  # With `device_id` and `language`. It is in no transaction.

# With `games`, a queryset of locked games that are about to be deleted for good.
games_deleting = Signal()

# Sent before any game is locked, when the players of `player_ids` are about to be deleted.
# `merged_into_id` is the player that they merge into, or None. `is_forgetting` drops names too.
players_leaving = Signal()

# The player `leaving` is being merged into `staying`. An app must move its rows for `leaving` now,
# or they are deleted with that player.
players_merging = Signal()
