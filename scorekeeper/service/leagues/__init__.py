"""The use cases of leagues."""
