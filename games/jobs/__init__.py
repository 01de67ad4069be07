"""What runs with no request: handing work to the engine, and letting flags fall."""
