"""The rules of Spades: house rules, variants, bids, scoring and endings. Pure."""
