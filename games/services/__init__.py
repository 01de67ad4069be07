"""The write path: every change to games and players. `perform.perform` runs a player's action."""
