"""Reads the rows of a sheet by its description, with one reader for each kind of row."""
