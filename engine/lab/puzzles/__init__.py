"""Mining puzzles from self-play, and proving them."""
