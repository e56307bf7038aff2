"""An entry of a league's history: who changed what. Stored, on the terms of `rules.hand`."""

from datetime import datetime
from typing import Any

from msgspec import Struct


def _kinds(**verbs_by_noun: str) -> list[str]:
    return [f"{noun}_{verb}" for noun, verbs in verbs_by_noun.items() for verb in verbs.split()]


HAPPENINGS = (
    *("created", "restored", "imported", "details_changed", "tokens_rotated"),
    *_kinds(
        player="added changed merged unmerged",
        team="added changed merged unmerged",
        game="added finished reopened abandoned corrected locked unlocked deleted",
        season="created renamed repaired deleted",
        stage="added changed removed seeded drawn redrawn",
        entrant="added withdrawn reinstated merged",
        fixture="started changed moved redrawn",
        result="reported corrected disputed cleared",
        clash="found kept",
    ),
    *("entrants_swapped", "lineup_changed", "token_rotated", "dispute_settled"),
    *("time_called", "champion_changed"),
)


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
