"""Presenters for the study pages. They turn values into translated view data, with no queries."""
