"""An entry of a league's history: who changed what. Stored, on the terms of `rules.hand`."""

from datetime import datetime
from typing import Any

from msgspec import Struct


class Happening(Struct, frozen=True, omit_defaults=True):
    version: int
    at: datetime
    role: str
    kind: str
    text: str
    game_id: str | None = None
    player_id: str | None = None
    team_id: str | None = None
    season_id: str | None = None
    fixture_id: str | None = None
    # What was changed, as the API showed it then.
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
