"""Progress as charts, cards and boards."""
