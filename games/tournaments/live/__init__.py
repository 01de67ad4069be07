"""Sockets for pages that wait for a game. Polling from 200 pages would fill a process."""
