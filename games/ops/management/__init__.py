"""The management commands that a host runs, and their base class."""
