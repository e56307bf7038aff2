"""A season's sign-up: its entries, and checking them in."""

from collections.abc import Callable, Sequence

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal
from scorekeeper.season import sign_up
from scorekeeper.season.season import Entry, SeasonUpdate
from scorekeeper.season.sign_up import EntryRequest, find_entry
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.seasons.queries import read_as
from scorekeeper.service.seasons.token_format import (
    ENTRANT,
    ENTRY,
    SIGN_UP,
    entry_token,
    holder_of,
)
from scorekeeper.service.seasons.write import SeasonWrite, season_write


def read_sign_up(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    view, _ = read_as(backend, league_id, season_id, caller, Right.WATCH, (SIGN_UP, ENTRY, ENTRANT))
    return sign_up.sign_up_view(view.season, view.league_name)


def change_sign_up(
    call: Call, season_id: str, open: bool | None = None, capacity: int | None = None
) -> Json:
    with season_write(call, season_id) as write:
        write.decide(lambda: sign_up.change_sign_up(write.season, open, capacity))
        return sign_up.sign_up_view(write.season, write.league.settings.name)


def list_entries(backend: Backend, league_id: str, season_id: str, caller: Caller) -> list[Json]:
    view, _ = read_as(backend, league_id, season_id, caller, Right.ADMIN, ())
    return _views(view, view.season.sign_up.entries, for_admin=True)


def read_entry(
    backend: Backend, league_id: str, season_id: str, caller: Caller, number: int
) -> Json:
    """Return an entry to the admin, or to its own token."""
    view, holder = read_as(backend, league_id, season_id, caller, Right.ADMIN, (ENTRY, ENTRANT))
    if holder and not (holder.entry and holder.entry.number == number):
        raise Refusal("forbidden", "This link is not for that entry.")
    return _views(view, [find_entry(view.season, number)], for_admin=not holder)[0]


def add_entry(call: Call, season_id: str, request: EntryRequest) -> WriteResult:
    """Add an entry, and return it with its token."""
    with season_write(call, season_id, (SIGN_UP,)) as write:
        league, number = write.league, write.season.sign_up.entries_made + 1
        earlier = league.earlier_result(str(number))
        if earlier is None:
            write.apply(
                sign_up.add_entry(write.season, request, write.by_admin, league.roster, now())
            )
        entry = find_entry(write.season, int(earlier or number))
        # Whoever repeats the request may be the very person whom a new token shut out.
        token = (
            None if entry.generation else entry_token(call.backend, league.id, write.stored, entry)
        )
        return WriteResult(_view(write, entry) | without_none(token=token), earlier is None)


def change_entry(call: Call, season_id: str, number: int, request: EntryRequest) -> Json:
    return _decide(
        call, season_id, number, lambda w, entry: sign_up.change_entry(w.season, entry, request)
    )


def admit(call: Call, season_id: str, number: int, entrant_id: str | None = None) -> Json:
    def decide(write: SeasonWrite, entry: Entry) -> SeasonUpdate | None:
        return sign_up.admit(write.season, entry, entrant_id, write.league.roster_editor)

    return _decide(call, season_id, number, decide)


def remove_entry(call: Call, season_id: str, number: int) -> None:
    with season_write(call, season_id) as write:
        write.decide(lambda: sign_up.remove_entry(write.season, find_entry(write.season, number)))


def check_in(call: Call, season_id: str, token: str) -> Json:
    """Mark as present the entry whose token this is. The caller's own token is the door's."""
    with season_write(call, season_id, (SIGN_UP,)) as write:
        league = write.league
        holder = holder_of(call.backend, league.connection, league.id, write.stored, token)
        entries = write.season.sign_up.entries
        entry = holder and (
            holder.entry
            or next((e for e in entries if holder.entrant and e.entrant == holder.entrant), None)
        )
        if not entry:
            detail = f"That is not the link of an entry for {write.season.name}. Sign up first."
            raise Refusal("not_found", detail, ("token",))
        write.decide(lambda: sign_up.change_entry(write.season, entry, EntryRequest(present=True)))
        return _view(write, find_entry(write.season, entry.number))


def _decide(
    call: Call,
    season_id: str,
    number: int,
    decide: Callable[[SeasonWrite, Entry], SeasonUpdate | None],
) -> Json:
    with season_write(call, season_id) as write:
        write.decide(lambda: decide(write, find_entry(write.season, number)))
        return _view(write, find_entry(write.season, number))


def _view(write: SeasonWrite, entry: Entry) -> Json:
    return _views(write.season_view, [entry], write.by_admin)[0]


def _views(view: SeasonView, entries: Sequence[Entry], for_admin: bool) -> list[Json]:
    roster = view.roster if for_admin else None
    return sign_up.entry_views(view.season, entries, view.league_name, roster)
