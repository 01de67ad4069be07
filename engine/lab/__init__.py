"""Tools for measuring and training the engine."""
