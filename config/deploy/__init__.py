"""The files and steps of the container image and of the Compose stack's proxy."""
