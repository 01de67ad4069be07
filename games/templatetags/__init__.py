"""Template tags and filters. The settings make them built-ins, so no template loads them."""
