"""The trainer's compiled code. Only the compiler's process imports it."""
