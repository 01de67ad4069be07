"""The game WebSockets of this process, and pushing changes to them."""
