"""The trainer's compiled half. Only the compiler's process imports it."""
