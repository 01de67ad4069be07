"""Web Push: telling a player who is away what has happened in their game."""
