"""A league: its roster and results, and the standings, ratings and statistics they give."""
