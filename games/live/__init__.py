"""The open sockets of this process, and keeping them up to date."""
