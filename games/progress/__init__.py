"""A player’s own results, mistakes and daily streak. It reads the learn and study apps."""
