"""The code that Numba compiles. Only the compiler's process imports it."""
