"""Measures how often a review explains a mistake, and checks the explanations."""
