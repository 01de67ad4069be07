"""Turns a tournament's state into what pages, programs and spreadsheets show."""
