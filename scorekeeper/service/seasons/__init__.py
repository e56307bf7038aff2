"""Seasons and their fixtures."""
