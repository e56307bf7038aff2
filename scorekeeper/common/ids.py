"""The kinds of id. Each is text, with a type of its own so that mypy catches a mix-up.

A "key" is any of a player's id, a team's id, or the joined ids of partners who have no team. It
stays a plain `str`, as does an entrant, which is a key.
"""

from typing import NewType

GameId = NewType("GameId", str)
PlayerId = NewType("PlayerId", str)
TeamId = NewType("TeamId", str)
FixtureId = NewType("FixtureId", str)
