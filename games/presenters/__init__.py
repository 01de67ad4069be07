"""Turn a game and its viewer into frozen view objects, with no queries."""
