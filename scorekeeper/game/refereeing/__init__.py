"""Refereed hands: their cards as changes to the record, and as the API shows them."""
