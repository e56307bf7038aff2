"""Seasons and tournament nights: stages, their fixtures, and the draw. Pure."""
