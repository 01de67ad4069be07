"""Dara without the web: rules, search and the tools that measure them."""
