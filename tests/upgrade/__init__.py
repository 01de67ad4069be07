"""What a release stored, kept to prove that every later one opens it."""
