"""The game without the web: its rules, the search, and the tools that measure them."""
