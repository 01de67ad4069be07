"""What a host runs and watches: management commands, backups, health and site-wide metrics."""
