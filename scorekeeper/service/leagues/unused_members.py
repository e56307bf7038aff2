"""Finds the players and teams that nothing names, such as a misspelt name, and deletes one."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from msgspec import json
from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.roster import AnyMember, Roster
from scorekeeper.league.scored_games import names_in
from scorekeeper.league.views import headline, member_view
from scorekeeper.season.merges import members_in
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.cache import cached_league
from scorekeeper.service.leagues.games import locked_game
from scorekeeper.service.leagues.write import LeagueWrite, league_write
from scorekeeper.store import league_games, leagues, seasons
from scorekeeper.store.leagues import LeagueRow

MAX_STALE_LINKS = 100  # games in which a name was typed and then put right


def members_in_use(backend: Backend, row: LeagueRow) -> set[str]:
    """Collect the ids that a game, a team, a season or a merge names."""
    used: set[str] = set()
    with cached_league(backend, row) as cached:
        for result in cached.result_index.results():
            for side in result.sides:
                used.update((side.team or "", *side.players, *side.lineup))
        for member in _members(cached.roster):
            used.update(_named_by(member))
    with backend.database.snapshot() as connection:
        for stored in paced(seasons.all_seasons(connection, row.id)):
            used |= members_in(stored.season)
            used.update(stored.season.merged_from.values())
    return used


def delete_member(call: Call, by: str, member_id: str) -> None:
    """Erase a player or a team that nothing names."""
    # The long search is made before the lock is taken, and only what has changed since under it.
    row, _ = precheck_league(call.backend, call.league_id, call.caller, Right.ADMIN)
    with call.backend.database.reading() as connection:
        naming = league_games.games_naming(connection, row, member_id)
        seen = [game.id for game in islice(naming, MAX_STALE_LINKS + 1)]
    with league_write(call, Right.ADMIN) as write:
        if write.is_retry():
            return
        roster, register = write.roster, write.roster.register(by)
        register.find(member_id)
        member, name = register.all[member_id], roster.name_of(member_id)
        if write.row.batch != row.batch:
            raise Refusal("league_busy", "The league has just changed. Try again.")
        for other in filter(partial(_names, member_id), _members(roster)):
            is_merge = other.merged_into and member_id in (other.id, other.merged_into)
            raise _in_use(name, "a merge" if is_merge else f"the team {roster.name_of(other.id)}")
        search = partial(seasons.season_naming, league_id=write.id, member_id=member_id)
        if season := write.outside_lock(
            seasons.season_versions(write.connection, write.id), search
        ):
            raise _in_use(name, f"the season {season}")
        since = league_games.games_naming(write.connection, write.row, member_id, row.version)
        ids = list(dict.fromkeys([*seen, *(game.id for game in since)]))
        for league_game in list(league_games.games_by_id(write.connection, write.row, ids)):
            if len(ids) > MAX_STALE_LINKS or not _forget_stale_links(write, league_game, member_id):
                raise _in_use(name, f"the game {headline(roster, league_game)}")
        about = {f"{by}_id": member_id, "before": member_view(roster, member)}
        write.record(f"{by}_deleted", f"{name} was deleted from the roster.", **about)
        leagues.erase_member(write.connection, write.id, member_id)


def _members(roster: Roster) -> Iterable[AnyMember]:
    return (*roster.players.all.values(), *roster.teams.all.values())


def _named_by(member: AnyMember) -> tuple[str, ...]:
    merge = (member.id, member.merged_into) if member.merged_into else ()
    return (*member.players, *merge)


def _names(member_id: str, other: AnyMember) -> bool:
    """Say whether a member's players or merge name this id."""
    return member_id in (_named_by(other) if other.merged_into else other.players)


def _forget_stale_links(write: LeagueWrite, old: LeagueGame, member_id: str) -> bool:
    """Drop a game's links from names that it no longer has. Say whether the member is then gone."""
    current = names_in(locked_game(write, old.id)) if old.has_hands else []
    links = (s for s in old.seat_links if s.player != member_id or (s.seat, s.name) in current)
    new = write.save(old, replace(old, seat_links=tuple(links)))
    return json.encode(member_id) not in json.encode(new)


def _in_use(name: str, where: str) -> Refusal:
    return Refusal(
        "in_use", f"{name} is in {where}, so cannot be deleted. Retire or merge instead."
    )
