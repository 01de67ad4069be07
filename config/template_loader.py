"""Loads templates without their indentation, which would add 7% to each compressed page."""

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        """Keep every line break, so that an error names the right line."""
        return "\n".join(line.lstrip(" ") for line in super().get_contents(origin).split("\n"))
