"""An entry of a league's history: who changed what. Stored: never rename or remove a field."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from scorekeeper.common.ids import FixtureId, GameId, PlayerId, TeamId


def _kinds(**verbs_by_noun: str) -> list[str]:
    return [f"{noun}_{verb}" for noun, verbs in verbs_by_noun.items() for verb in verbs.split()]


LEAGUE_EVENT_KINDS = (
    *("created", "restored", "imported", "details_changed", "tokens_rotated"),
    *_kinds(
        player="added changed merged unmerged deleted",
        team="added changed merged unmerged deleted",
        game="added finished reopened abandoned corrected locked unlocked deleted set_aside",
        season="created renamed repaired deleted",
        stage="added changed removed seeded drawn redrawn",
        entrant="added withdrawn reinstated merged",
        fixture="started changed moved redrawn added removed",
        result="reported corrected disputed cleared",
        clash="found kept",
        late_result="kept counted dismissed",
        entry="added changed admitted removed",
    ),
    *("round_ready", "season_finished"),
    *("entrants_swapped", "lineup_changed", "token_rotated", "dispute_settled"),
    *("time_called", "champion_changed", "clock_changed", "sign_up_changed", "score_accepted"),
)


class LeagueEvent(Struct, frozen=True, omit_defaults=True):
    version: int
    at: datetime
    role: str
    kind: str
    text: str
    game_id: GameId | None = None
    player_id: PlayerId | None = None
    team_id: TeamId | None = None
    season_id: str | None = None
    fixture_id: FixtureId | None = None
    # What was changed, as the API showed it then.
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
    by_import: bool = False
    match: dict[str, Any] | None = None  # how the match of this game stood after the write
