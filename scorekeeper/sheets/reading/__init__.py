"""Reads spreadsheets, in two steps.

`describing` works out what a row is and the role of each column. `readers` then read every row
by that `Description` alone. `sheet.Sheet` runs both.
"""
