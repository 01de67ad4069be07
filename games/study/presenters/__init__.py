"""Study pages in a player's words: values in, view objects out, no queries."""
