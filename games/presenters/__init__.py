"""Presenters turn a game and its viewer into frozen objects for templates, with no queries."""
