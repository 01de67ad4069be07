"""The sockets of those who wait. Two hundred pages that polled would fill a process."""
