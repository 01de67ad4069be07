"""Game review, the analysis board, and importing records."""
