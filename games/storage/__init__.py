"""Reaching the database and the channel layer."""
