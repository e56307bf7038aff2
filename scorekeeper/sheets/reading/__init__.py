"""Reads CSV and XLSX files as people save them. `sheet.Sheet` is the way in."""
