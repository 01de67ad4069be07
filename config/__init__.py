"""Wiring: settings, routes, servers and the `dara` command."""
