"""Tournaments for a class or a club, run from one link."""
