"""Writes CSV that a spreadsheet opens safely, and that `reading` takes back."""
