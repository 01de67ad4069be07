"""Finding puzzles in self-play games, and proving their answers."""
