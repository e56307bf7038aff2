"""Fetching and replacing the tokens of a season's sign-up and entrants."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.token_sweeps import rotate_game_tokens
from scorekeeper.service.seasons.admin import find_any_entrant
from scorekeeper.service.seasons.queries import read_as
from scorekeeper.service.seasons.token_format import (
    entrant_token,
    sign_up_token,
    token_holders,
)
from scorekeeper.service.seasons.write import SeasonWrite, season_write


def read_tokens(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    view, _ = read_as(backend, league_id, season_id, caller, Right.ADMIN, ())
    return _tokens(backend, league_id, view)


def replace_tokens(
    call: Call, season_id: str, sign_up: bool = False, entrant_ids: Sequence[str] = ()
) -> Json:
    """Replace the sign-up token or some entrants', and return all of the season's."""
    with season_write(call, season_id) as write:
        entrants = _holders_named(write, entrant_ids)
        if not (sign_up or entrants):
            detail = 'Say whose tokens to replace: "sign_up", or some "entrant_ids".'
            raise Refusal("invalid_request", detail)
        is_new = write.decide(lambda: _with_new_tokens(write, sign_up, entrants))
        rotate_game_tokens(write.league, _games_of(write.season, set(entrants)) if is_new else ())
        view = write.season_view
    return _tokens(call.backend, call.league_id, view)


def _games_of(season: Season, entrants: set[str]) -> list[GameId]:
    """List the games that these entrants' tokens open, those still being played first."""
    theirs = (
        fixture
        for fixture in season.fixtures()
        if fixture.games and any(entrants & {*s.entrants, *s.lineup} for s in fixture.sides)
    )
    return [game for f in sorted(theirs, key=lambda f: not f.awaits_result) for game in f.games]


def _holders_named(write: SeasonWrite, entrant_ids: Sequence[str]) -> list[str]:
    holders, entrants = set(token_holders(write.season)), []
    for index, given in enumerate(entrant_ids):
        entrants.append(find_any_entrant(write, given, at := ("entrant_ids", index)))
        if entrants[-1] not in holders:
            detail = f"{write.name_of(entrants[-1])} is not in {write.season.name}."
            raise Refusal("out_of_range", detail, at)
    return list(dict.fromkeys(entrants))


def _with_new_tokens(write: SeasonWrite, for_sign_up: bool, entrants: list[str]) -> SeasonUpdate:
    season, old = write.season, write.season.sign_up
    entries = (replace(e, generation=e.generation + (e.entrant in entrants)) for e in old.entries)
    season = replace(
        season,
        sign_up=replace(old, entries=tuple(entries), generation=old.generation + for_sign_up),
        generations=season.generations | {e: season.generations.get(e, 0) + 1 for e in entrants},
    )
    whose = series([*["sign-up"] * for_sign_up, *map(write.name_of, entrants)])
    return SeasonUpdate(season, (SeasonEvent("token_rotated", f"Links were replaced: {whose}."),))


def _tokens(backend: Backend, league_id: str, view: SeasonView) -> Json:
    entrants = [
        {
            "entrant_id": key,
            "name": view.name_of(key),
            "token": entrant_token(backend, league_id, view.stored, key),
        }
        for key in token_holders(view.season)
    ]
    return {"sign_up": sign_up_token(backend, league_id, view.stored), "entrants": entrants}
