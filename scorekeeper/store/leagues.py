"""A league's row, its roster and its history."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import Connection, Row, bindparam, case, func, select, text

from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.roster import AnyMember, Player, Register, Roster, Team
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.store.database import note_size
from scorekeeper.store.games import NEVER_ROTATED
from scorekeeper.store.remembered import Remembered
from scorekeeper.store.tables import league_events, league_members, leagues

LeagueRow = Row[Any]

_SETTINGS, _EVENT = json.Decoder(LeagueSettings), json.Decoder(LeagueEvent)
_PLAYERS, _TEAMS = json.Decoder(list[Player]), json.Decoder(list[Team])
_THIS = leagues.c.id == bindparam("league_id")
_ROW = select(leagues).where(_THIS)
_LOCKED = _ROW.with_for_update(key_share=True)
_UPDATE = leagues.update().where(_THIS)
_OWN_MEMBERS = league_members.c.league_id == bindparam("league_id")
_STAMP = leagues.c.roster_version
_JOINED = select(func.aggregate_strings(league_members.c.member, ",")).where(_OWN_MEMBERS)
# One statement, so that the stamp is that of the members. They are left out if it is the known one.
_ROSTER = select(
    _STAMP,
    *(
        case((bindparam("known") != _STAMP, _JOINED.filter_by(kind=kind).scalar_subquery()))
        for kind in ("player", "team")
    ),
).where(_THIS)
_NO_STAMP = -1
MIN_REMEMBERED_CHARACTERS = 32 * 1024  # a shorter roster is fetched and decoded in a millisecond
CHARACTERS_A_MEMBER = 85  # roughly
_rosters = Remembered[Roster](max_weight=24_000)  # in members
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
    _rosters.forget(league_id)
    connection.execute(leagues.delete().where(_THIS), {"league_id": league_id})


def load_roster(connection: Connection, league_id: str) -> Roster:
    """Fetch a league's roster, which the caller may change."""
    known, roster = _rosters.latest(league_id)
    wanted = {"league_id": league_id, "known": _NO_STAMP if roster is None else known}
    stamp, players, teams = connection.execute(_ROSTER, wanted).first() or (_NO_STAMP, "", "")
    if roster is None or stamp != known:
        roster, players, teams = None, players or "", teams or ""
        note_size(connection, size := len(players) + len(teams))
        make_room_for_roster(league_id, size)
        roster = Roster(_PLAYERS.decode(f"[{players}]"), _TEAMS.decode(f"[{teams}]"))
        if size >= MIN_REMEMBERED_CHARACTERS:
            _rosters.keep(league_id, stamp, roster, roster.size)
    return roster.copy()


def make_room_for_roster(league_id: str, characters: int) -> None:
    """Forget the rosters that one of this size will displace, so that both are never held."""
    if characters >= MIN_REMEMBERED_CHARACTERS:
        _rosters.make_room(league_id, characters // CHARACTERS_A_MEMBER)


def save_members(
    connection: Connection, league_id: str, members: Iterable[tuple[Register[Any], AnyMember]]
) -> None:
    """Add these players and teams, or replace those that the league has. Lock it first."""
    by_kind: dict[str, dict[str, AnyMember]] = defaultdict(dict)
    for register, member in members:
        by_kind[register.noun][member.id] = member
    save = text(_SAVE_MEMBERS.format(_EACH_MEMBER[connection.dialect.name]))
    for kind, by_id in by_kind.items():
        note_size(connection, len(listed := as_text(by_id)))
        connection.execute(save, {"league_id": league_id, "kind": kind, "members": listed})
    _restamp_roster(connection, league_id, lambda register: register.all | by_kind[register.noun])


def erase_member(connection: Connection, league_id: str, member_id: str) -> None:
    connection.execute(_DROP_MEMBER, {"league_id": league_id, "id": member_id})
    _restamp_roster(
        connection,
        league_id,
        lambda register: {id: each for id, each in register.all.items() if id != member_id},
    )


def _restamp_roster(
    connection: Connection, league_id: str, changed: Callable[[Register[Any]], dict[str, AnyMember]]
) -> None:
    """Give a roster that has changed a new stamp, and change the remembered one to match."""
    old = _rosters.find(
        league_id, connection.scalar(select(_STAMP).where(_THIS), {"league_id": league_id})
    )
    stamp = secrets.randbits(63)
    update_league(connection, league_id, roster_version=stamp)
    if old:
        new = Roster(changed(old.players).values(), changed(old.teams).values())
        _rosters.keep(league_id, stamp, new, new.size)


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
