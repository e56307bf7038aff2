"""A league's roster: adding, renaming, retiring and merging players and teams."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.result_index import Filter
from scorekeeper.league.results import PLAYER, Result
from scorekeeper.league.roster import AnyMember, Roster
from scorekeeper.league.views import member_view
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.cache import cached_league
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.leagues.write import MAX_GAMES, LeagueWrite, league_write
from scorekeeper.store import league_games, leagues


class MemberChange(NamedTuple):
    """A change as it was sent. A field is None if the request left it out."""

    name: str | None = None
    retired: bool | None = None
    player_ids: Sequence[PlayerId] | None = None


def read_roster(backend: Backend, league_id: str, caller: Caller) -> tuple[Roster, int]:
    """Return the roster, with a version of the league that it is at least as new as."""
    row, _ = precheck_league(backend, league_id, caller)
    with backend.database.reading() as connection:
        return leagues.load_roster(connection, league_id), row.version


def add_member(call: Call, by: str, request: MemberChange) -> WriteResult:
    with league_write(call, Right.SCORE) as write:
        if write.is_key_used() and (earlier := write.earlier_result("")):
            return WriteResult(member_view(write.roster, write.roster.register(by).find(earlier)))
        member: AnyMember
        if by == PLAYER:
            member = write.roster_editor.add_player(request.name or "")
        else:
            member = write.roster_editor.add_team(request.name, request.player_ids or ())
        write.earlier_result(member.id)
        view = member_view(write.roster, member)
        _record(write, by, "added", member, f"{view['name']} joined the league.", after=view)
        return WriteResult(view, True)


def amend_member(call: Call, by: str, member_id: str, request: MemberChange) -> Json:
    with league_write(call, Right.ADMIN) as write:
        roster, register = write.roster, write.roster.register(by)
        member = register.find(member_id)
        before = member_view(roster, member)
        if write.is_retry():
            return before
        after = member_view(roster, write.roster_editor.amend(register, member, *request))
        if after != before:
            text = _describe_change(before, after)
            _record(write, by, "changed", member, text, before=before, after=after)
        return after


def merge_member(call: Call, by: str, member_id: str, into: str) -> Json:
    # The long search is made before the lock is taken, and only what has changed since under it.
    row, _ = precheck_league(call.backend, call.league_id, call.caller, Right.ADMIN)
    with cached_league(call.backend, row) as cached:
        seen, key = cached.row, cached.roster.register(by).find(member_id).id
        games = list(
            cached.result_index.results(Filter(player=key) if by == PLAYER else Filter(team=key))
        )
    with league_write(call, Right.ADMIN) as write:
        roster, register = write.roster, write.roster.register(by)
        duplicate, survivor = register.find(member_id), register.find(into, ("into",))
        is_done = duplicate == survivor and member_id != into
        if not write.is_retry() and not is_done:
            if write.row.batch != seen.batch or roster.identities() != cached.roster.identities():
                raise Refusal("league_busy", "The league has just changed. Try again.")
            since = league_games.results_since(write.connection, write.row, seen.version, MAX_GAMES)
            latest = {result.id: result for result in (*games, *map(roster.resolved, since))}
            if duplicate != survivor:
                _check_never_met(roster, by, duplicate, survivor, list(latest.values()))
            text = f"{roster.name_of(duplicate.id)} was merged into {roster.name_of(survivor.id)}."
            write.roster_editor.merge(register, duplicate, survivor)
            _record(write, by, "merged", duplicate, text, after=member_view(roster, survivor))
        return member_view(roster, survivor)


def unmerge_member(call: Call, by: str, member_id: str) -> Json:
    with league_write(call, Right.ADMIN) as write:
        register = write.roster.register(by)
        register.find(member_id)
        member = register.all[member_id]
        if not write.is_retry() and member.merged_into:
            member = write.roster_editor.unmerge(register, member)
            text = f"The merge of {write.roster.name_of(member_id)} was undone."
            _record(write, by, "unmerged", member, text)
        return member_view(write.roster, member)


def _check_never_met(
    roster: Roster, by: str, duplicate: AnyMember, survivor: AnyMember, games: Sequence[Result]
) -> None:
    for game in games:
        if game.side_of(by, duplicate.id) and game.side_of(by, survivor.id):
            both = f"{roster.name_of(duplicate.id)} and {roster.name_of(survivor.id)}"
            detail = f"{both} were both in a game on {game.played_at.date()}. Correct it first."
            refusal = Refusal("cannot_merge", detail, ("into",))
            refusal.members["game_id"] = game.id
            raise refusal


def _describe_change(before: Json, after: Json) -> str:
    name = after["name"]
    sentences = {
        "name": f"{before['name']} is now called {name}.",
        "retired": f"{name} retired." if after["retired"] else f"{name} came back.",
        "player_ids": f"The players of {name} were changed.",
    }
    return " ".join(text for key, text in sentences.items() if before.get(key) != after.get(key))


def _record(
    write: LeagueWrite, by: str, word: str, member: AnyMember, text: str, **more: Any
) -> None:
    write.record(f"{by}_{word}", text, **{f"{by}_id": member.id}, **more)
