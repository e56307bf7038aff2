"""The record of a game, the changes to it, its ledger and its public document. Pure."""
