"""Each format's fixtures, drawn around those that have started."""
