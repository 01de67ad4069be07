"""Offline play: what a device downloads beforehand, and the games that it sends back."""
