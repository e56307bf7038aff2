"""Checks and keeps the score of Spades games. The public surface is listed in docs/api.md."""

__version__ = "0.2.0"
