"""The site's core app (players, games, pages and sockets), with the feature apps inside it."""
