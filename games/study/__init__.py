"""Looking into games: review, the analysis board and importing records."""
