"""How features hear of what happens in the core, which never imports them.

Each is sent inside the transaction of its change, so a listener's rows are kept or lost with it.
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

# Before any game is locked: the players of `player_ids` are held, and about to be deleted.
# `merged_into_id` is the player that they merge into, or None. `is_forgetting` drops names too.
players_leaving = Signal()

# One player is being folded into another: `leaving` and `staying`.
# Whatever an app keeps for `leaving` must move across now, or it is deleted with that player.
players_merging = Signal()
