"""Cards, tricks, legal plays and proofs of a renege. Pure."""
