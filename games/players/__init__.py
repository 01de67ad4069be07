"""Identity, sessions, rate limits, fair play, the ladder of levels and a player's list of games."""
