"""Real servers, and real clients for them."""
