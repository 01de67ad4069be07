"""Measuring how often a review says why, and checking what it says."""
