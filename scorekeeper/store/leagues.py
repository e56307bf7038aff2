"""A league's row, its roster and its history."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import Connection, Row, bindparam, func, select, text

from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.roster import AnyMember, Player, Register, Roster, Team
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.store.decoded import Decoded
from scorekeeper.store.games import NEVER_ROTATED
from scorekeeper.store.tables import league_events, league_members, leagues

LeagueRow = Row[Any]

_SETTINGS, _REGISTERS = json.Decoder(LeagueSettings), json.Decoder(tuple[list[Player], list[Team]])
_EVENT = json.Decoder(LeagueEvent)
_THIS = leagues.c.id == bindparam("league_id")
_ROW = select(leagues).where(_THIS)
_LOCKED = _ROW.with_for_update(key_share=True)
_UPDATE = leagues.update().where(_THIS)
_OWN_MEMBERS = league_members.c.league_id == bindparam("league_id")
_MEMBERS = select(
    *(
        func.aggregate_strings(league_members.c.member, ",").filter(league_members.c.kind == kind)
        for kind in ("player", "team")
    )
).where(_OWN_MEMBERS)
_rosters = Decoded(lambda text: Roster(*_REGISTERS.decode(text)), max_characters=2**21)
# One statement, in the order of the key, saves the largest roster several times faster than a
# statement for each member.
_SAVE_MEMBERS = """INSERT INTO league_members (league_id, id, kind, member)
    SELECT :league_id, key, :kind, value FROM {} WHERE true ORDER BY key
    ON CONFLICT (league_id, id) DO UPDATE SET member = excluded.member"""
_EACH_MEMBER = {
    "sqlite": "json_each(:members)",
    "postgresql": "json_each_text(CAST(:members AS json))",
}
_DROP_MEMBER = league_members.delete().where(_OWN_MEMBERS, league_members.c.id == bindparam("id"))


def as_text(value: object) -> str:
    return json.encode(value).decode()


def league_row(connection: Connection, league_id: str) -> LeagueRow | None:
    return connection.execute(_ROW, {"league_id": league_id}).first()


def locked_league(connection: Connection, league_id: str) -> LeagueRow | None:
    """Lock and fetch a league's row. A league is always locked before any of its games."""
    return connection.execute(_LOCKED, {"league_id": league_id}).first()


def league_ids(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(leagues.c.id).where(~leagues.c.hidden)).all()


def abandoned_leagues(connection: Connection, before: int) -> Sequence[tuple[str, bool]]:
    """List the leagues that a restore, an erasure or an import left half done."""
    unfinished = leagues.c.hidden | leagues.c.stager.is_not(None)
    stale = select(leagues.c.id, leagues.c.hidden).where(unfinished, leagues.c.staged_at < before)
    return [(row.id, row.hidden) for row in connection.execute(stale)]


def league_settings(row: LeagueRow) -> LeagueSettings:
    return _SETTINGS.decode(row.charter)


def insert_league(
    connection: Connection, league_id: str, settings: LeagueSettings, **columns: Any
) -> None:
    blank = {"version": 0, "roster_version": 0, "batch": 0, "staged_at": 0, "hidden": False}
    own = {"id": league_id, "generations": NEVER_ROTATED, "charter": as_text(settings)}
    connection.execute(leagues.insert(), blank | own | columns)


def update_league(connection: Connection, league_id: str, **columns: object) -> None:
    connection.execute(_UPDATE, {"league_id": league_id, **columns})


def erase_league(connection: Connection, league_id: str) -> None:
    connection.execute(leagues.delete().where(_THIS), {"league_id": league_id})


def load_roster(connection: Connection, league_id: str) -> Roster:
    """Fetch a league's roster, which the caller may change."""
    found = connection.execute(_MEMBERS, {"league_id": league_id}).one()
    return _rosters.value_of(league_id, f"[[{found[0] or ''}],[{found[1] or ''}]]").copy()


def save_members(
    connection: Connection, league_id: str, members: Iterable[tuple[Register[Any], AnyMember]]
) -> None:
    """Add these players and teams, or replace those that the league has."""
    by_kind: dict[str, dict[str, AnyMember]] = defaultdict(dict)
    for register, member in members:
        by_kind[register.noun][member.id] = member
    save = text(_SAVE_MEMBERS.format(_EACH_MEMBER[connection.dialect.name]))
    for kind, by_id in by_kind.items():
        connection.execute(save, {"league_id": league_id, "kind": kind, "members": as_text(by_id)})


def erase_member(connection: Connection, league_id: str, member_id: str) -> None:
    connection.execute(_DROP_MEMBER, {"league_id": league_id, "id": member_id})


def append_history(connection: Connection, league_id: str, new: Sequence[LeagueEvent]) -> None:
    rows = [
        {"league_id": league_id, "version": h.version, "event": as_text(h)}
        | {"season_id": h.season_id, "fixture_id": h.fixture_id}
        for h in new
    ]
    if rows:
        connection.execute(league_events.insert(), rows)


def history_between(
    connection: Connection,
    league_id: str,
    after: int,
    before: int,
    most: int,
    newest: bool = False,
    **about: str,
) -> list[LeagueEvent]:
    """Fetch part of a league's history. `about` may give a `season_id` and a `fixture_id`."""
    version = league_events.c.version
    found = (
        select(league_events.c.event)
        .where(league_events.c.league_id == league_id, version > after, version < before)
        .filter_by(**about)
        .order_by(version.desc() if newest else version)
        .limit(most)
    )
    return list(map(_EVENT.decode, connection.scalars(found)))


def erase_history(connection: Connection, league_id: str, most: int) -> int:
    own, version = league_events.c.league_id == league_id, league_events.c.version
    oldest = select(version).where(own).order_by(version).limit(most)
    return connection.execute(league_events.delete().where(own, version.in_(oldest))).rowcount
