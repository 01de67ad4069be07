"""Clubs: a roster, meetings that are tournaments, and a table for each term."""
