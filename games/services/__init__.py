"""Every change to what is stored. Each command is one transaction."""
