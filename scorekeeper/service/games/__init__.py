"""The use cases of games."""
