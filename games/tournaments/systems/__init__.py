"""Who plays whom, and who is ahead. Pure functions, which know no Django."""
