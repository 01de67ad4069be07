"""The way in over HTTP: pages, partials and JSON."""
