"""Changes to a tournament. Locks are taken on players, then the tournament, then its games."""
