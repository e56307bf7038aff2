"""Who meets whom, and when. These know entrants only by their ids."""
