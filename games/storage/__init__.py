"""Access to the database and the channel layer: threads, outages, raw SQL and presence."""
