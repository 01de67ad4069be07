"""The site: players, games, pages and pushes."""
