"""Background work: the job queue, its runner and the clock sweeper."""
