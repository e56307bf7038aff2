"""A league's roster: adding, renaming, retiring and merging players and teams."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.game.pages import Json
from scorekeeper.league.filters import Filter
from scorekeeper.league.pages import member_page
from scorekeeper.league.results import PLAYER, Result
from scorekeeper.league.roster import Member, Roster
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import open_league
from scorekeeper.service.leagues.games import Answer
from scorekeeper.service.leagues.views import league_view
from scorekeeper.service.leagues.writing import MOST_GAMES, LeagueWrite, league_write
from scorekeeper.service.retries import Retry, earlier_use
from scorekeeper.store import league_games, leagues


class MemberChange(NamedTuple):
    """None means "not said"."""

    name: str | None = None
    retired: bool | None = None
    player_ids: Sequence[str] | None = None


def read_roster(backend: Backend, league_id: str, caller: Caller) -> tuple[Roster, int]:
    """With a version of the league that it is at least as new as."""
    row, _ = open_league(backend, league_id, caller)
    with backend.database.reading() as connection:
        return leagues.load_roster(connection, league_id), row.version


def add_member(
    backend: Backend,
    league_id: str,
    caller: Caller,
    by: str,
    said: MemberChange,
    retry: Retry | None,
) -> Answer:
    with league_write(backend, league_id, caller, Right.SCORE) as write:
        used = earlier_use(write.connection, league_id, write.grant.role, retry)
        if used and (earlier := write.repeated(retry)):
            return Answer(member_page(write.roster, write.roster.register(by).find(earlier)))
        if by == PLAYER:
            member = write.enrolment.add_player(said.name or "")
        else:
            member = write.enrolment.add_team(said.name, said.player_ids or ())
        write.repeated(retry, member.id)
        page = member_page(write.roster, member)
        _record(write, by, "added", member, f"{page['name']} joined the league.", after=page)
        return Answer(page, True)


def amend_member(
    backend: Backend,
    league_id: str,
    caller: Caller,
    by: str,
    member_id: str,
    said: MemberChange,
    retry: Retry | None,
) -> Json:
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        roster, register = write.roster, write.roster.register(by)
        member = register.find(member_id)
        before = member_page(roster, member)
        if write.repeated(retry) is not None:
            return before
        after = member_page(roster, write.enrolment.amend(register, member, *said))
        if after != before:
            _record(write, by, "changed", member, _told(before, after), before=before, after=after)
        return after


def merge_member(
    backend: Backend,
    league_id: str,
    caller: Caller,
    by: str,
    member_id: str,
    into: str,
    retry: Retry | None,
) -> Json:
    # The long search is made before the lock is taken, and only what has changed since under it.
    with league_view(backend, open_league(backend, league_id, caller, Right.ADMIN)[0]) as view:
        seen, key = view.row, view.roster.register(by).find(member_id).id
        games = list(view.book.results(Filter(player=key) if by == PLAYER else Filter(team=key)))
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        roster, register = write.roster, write.roster.register(by)
        duplicate, survivor = register.find(member_id), register.find(into, ("into",))
        is_done = duplicate == survivor and member_id != into
        if write.repeated(retry) is None and not is_done:
            if write.row.batch != seen.batch or roster.identities() != view.roster.identities():
                raise Refusal("league_busy", "The league has just changed. Try again.")
            since = league_games.results_since(
                write.connection, write.row, seen.version, MOST_GAMES
            )
            latest = {result.id: result for result in (*games, *map(roster.resolved, since))}
            if duplicate != survivor:
                _check_never_met(roster, by, duplicate, survivor, list(latest.values()))
            text = f"{roster.name_of(duplicate.id)} was merged into {roster.name_of(survivor.id)}."
            write.enrolment.merge(register, duplicate, survivor)
            _record(write, by, "merged", duplicate, text, after=member_page(roster, survivor))
        return member_page(roster, survivor)


def unmerge_member(
    backend: Backend, league_id: str, caller: Caller, by: str, member_id: str, retry: Retry | None
) -> Json:
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        register = write.roster.register(by)
        register.find(member_id)
        member = register.all[member_id]
        if write.repeated(retry) is None and member.merged_into:
            member = write.enrolment.unmerge(register, member)
            text = f"The merge of {write.roster.name_of(member_id)} was undone."
            _record(write, by, "unmerged", member, text)
        return member_page(write.roster, member)


def _check_never_met(
    roster: Roster, by: str, duplicate: Member, survivor: Member, games: Sequence[Result]
) -> None:
    for game in games:
        if game.side_of(by, duplicate.id) and game.side_of(by, survivor.id):
            both = f"{roster.name_of(duplicate.id)} and {roster.name_of(survivor.id)}"
            detail = f"{both} were both in a game on {game.played_at.date()}. Correct it first."
            refusal = Refusal("cannot_merge", detail, ("into",))
            refusal.members["game_id"] = game.id
            raise refusal


def _told(before: Json, after: Json) -> str:
    name = after["name"]
    sentences = {
        "name": f"{before['name']} is now called {name}.",
        "retired": f"{name} retired." if after["retired"] else f"{name} came back.",
        "player_ids": f"The players of {name} were changed.",
    }
    return " ".join(text for key, text in sentences.items() if before.get(key) != after.get(key))


def _record(write: LeagueWrite, by: str, word: str, member: Member, text: str, **more: Any) -> None:
    write.record(f"{by}_{word}", text, **{f"{by}_id": member.id}, **more)
