"""The project's own `runserver`."""
