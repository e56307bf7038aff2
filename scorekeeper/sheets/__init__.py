"""Spreadsheets in, spreadsheets and charts out: bytes on one side, structures on the other."""
