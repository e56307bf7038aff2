"""Signing up for a season: its list of entries, checking in, and drawing those who are present."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Path, Refusal, check_range
from scorekeeper.common.text import read_name, read_note
from scorekeeper.common.words import quoted, series
from scorekeeper.league.results import PLAYER
from scorekeeper.league.roster import PAIR_SIZE, Roster, name_key
from scorekeeper.league.roster_editor import MAX_ON_A_TEAM, RosterEditor
from scorekeeper.season.plan import MAX_ENTRANTS, MAX_ENTRIES
from scorekeeper.season.plan_checks import find_entrant, impossible, pair_entrant
from scorekeeper.season.season import Entry, Season, SeasonEvent, SeasonUpdate, Stage
from scorekeeper.season.stage_actions import amend_stage

ENTRY_STATUSES = SIGNED_UP, ON_WAITING_LIST, ADMITTED = ("signed_up", "waiting", "admitted")


class EntryRequest(Struct, frozen=True):
    """An entry, or a change to one, as it was sent. None means that it was not said."""

    name: str | None = None
    players: Sequence[str] | None = None
    note: str | None = None
    present: bool | None = None
    entrant_id: str | None = None


def entry_unit(season: Season) -> str:
    """Return what signs up: a team or a player."""
    return next((s for s in season.stages if s.plan.sign_up), season.stages[0]).plan.unit


def find_entry(season: Season, number: int) -> Entry:
    for entry in season.sign_up.entries:
        if entry.number == number:
            return entry
    raise Refusal("not_found", f"{season.name} has no entry {number}. It may have been removed.")


def waiting_list(season: Season) -> list[Entry]:
    """Return the entries beyond the capacity, in order. One that is admitted always has a place."""
    entries = season.sign_up.entries
    others = [entry for entry in entries if not entry.entrant]
    return others[max(0, season.sign_up.capacity - (len(entries) - len(others))) :]


def change_sign_up(
    season: Season, open: bool | None = None, capacity: int | None = None
) -> SeasonUpdate | None:
    old = new = season.sign_up
    if capacity is not None:
        check_range("The capacity", capacity, 1, MAX_ENTRANTS, ("capacity",))
        new = replace(new, capacity=capacity)
    new = new if open is None else replace(new, is_open=open)
    text = f"Sign-up is {'open' if new.is_open else 'closed'}, with room for {new.capacity}."
    event = SeasonEvent("sign_up_changed", text)
    return None if new == old else SeasonUpdate(replace(season, sign_up=new), (event,))


def add_entry(
    season: Season, request: EntryRequest, by_admin: bool, roster: Roster, now: datetime
) -> SeasonUpdate:
    """Add an entry, which is numbered `entries_made`. The roster is not touched."""
    sign_up = season.sign_up
    if request.entrant_id is not None and not by_admin:
        raise Refusal("forbidden", "Only the organiser can link an entry to the roster.")
    if not (sign_up.is_open or by_admin):
        raise Refusal("sign_up_closed", f"Sign-up for {season.name} is closed. Ask the organiser.")
    if len(sign_up.entries) >= MAX_ENTRIES:
        detail = f"A season can have at most {MAX_ENTRIES} entries, with its waiting list."
        raise Refusal("limit_reached", detail)
    entry = Entry(sign_up.entries_made + 1, "", now)
    if request.entrant_id is not None:
        entrant = find_entrant(roster, entry_unit(season), request.entrant_id, ("entrant_id",))
        entry = _linked(
            sign_up.entries, replace(entry, name=roster.name_of(entrant)), entrant, roster
        )
    entry = _amended(season, entry, request)
    sign_up = replace(sign_up, entries=(*sign_up.entries, entry), entries_made=entry.number)
    event = SeasonEvent("entry_added", f"{entry.name} signed up.")
    return SeasonUpdate(replace(season, sign_up=sign_up), (event,))


def change_entry(season: Season, old: Entry, request: EntryRequest) -> SeasonUpdate | None:
    """Rename an entry, check it in or out, or change its note. The history never has the note."""
    new = _amended(season, old, request)
    if new == old:
        return None
    text = f"The entry of {new.name} was changed."
    if new.present != old.present:
        text = f"{new.name} checked in." if new.present else f"{new.name} is no longer checked in."
    return SeasonUpdate(_with_entries(season, new), (SeasonEvent("entry_changed", text),))


def remove_entry(season: Season, entry: Entry) -> SeasonUpdate:
    others = tuple(other for other in season.sign_up.entries if other.number != entry.number)
    event = SeasonEvent("entry_removed", f"The entry of {entry.name} was removed.")
    return SeasonUpdate(replace(season, sign_up=replace(season.sign_up, entries=others)), (event,))


def admit(
    season: Season, entry: Entry, entrant_id: str | None, editor: RosterEditor
) -> SeasonUpdate | None:
    """Link an entry to someone on the roster or, if none is given, add its name to the roster."""
    roster, unit = editor.roster, entry_unit(season)
    if entrant_id is not None:
        entrant = find_entrant(roster, unit, entrant_id, ("entrant_id",))
    elif entry.entrant:
        return None
    else:
        taken = [entry.name] if roster_match(entry, unit, roster) else []
        _check_none_taken(taken, "Link the entry to that name, or rename it.")
        entrant = _join_roster(entry, unit, editor)
    if entrant == entry.entrant:
        return None
    event = SeasonEvent(
        "entry_admitted", f"{entry.name} was admitted as {roster.name_of(entrant)}."
    )
    linked = _linked(season.sign_up.entries, entry, entrant, roster)
    return SeasonUpdate(_with_entries(season, linked), (event,))


def draw_present(
    season: Season, stage: Stage, link_names: bool, editor: RosterEditor, now: datetime
) -> SeasonUpdate:
    """Admit those who are present, up to the capacity, and draw the stage from them at random."""
    plan, roster, unit = stage.plan, editor.roster, entry_unit(season)
    if stage.begun:
        raise Refusal("fixture_started", f"{plan.name} has begun, so it cannot be drawn again.")
    if plan.qualify or plan.unit != unit:
        raise impossible(f"{plan.name} does not take its entrants from those who sign up.")
    present = [e for e in season.sign_up.entries if e.present and e.entrant not in season.withdrawn]
    admitted, others = [e for e in present if e.entrant], [e for e in present if not e.entrant]
    others = others[: max(0, season.sign_up.capacity - len(admitted))]
    if not (admitted or others):
        raise Refusal("too_few_entrants", "Nobody has checked in yet.")
    if not link_names:
        taken = (name for entry in others for name in _names_on_roster(entry, unit, roster))
        _check_none_taken(list(taken), "Say whether they are the same, or rename them.")
    linked = [entry for entry in season.sign_up.entries if entry.entrant]
    for entry in others:
        entrant = roster_match(entry, unit, roster) or _join_roster(entry, unit, editor)
        linked.append(_linked(linked, entry, entrant, roster))
        admitted.append(linked[-1])
    season = _with_entries(season, *admitted)
    settings = {
        "entrants": tuple(entry.entrant for entry in admitted),
        "groups": tuple(replace(group, entrants=()) for group in plan.groups),
        "shuffle": True,
    }
    update = amend_stage(season, stage, settings, roster, now) or SeasonUpdate(season, ())
    text = f"{plan.name} was drawn at random from the {len(admitted)} who are present."
    return update._replace(events=(SeasonEvent("stage_changed", text),))


def roster_match(entry: Entry, unit: str, roster: Roster) -> str | None:
    """Return the player, team or pair on the roster that has the entry's name."""
    if member := roster.register(unit).named(entry.name):
        return str(member.id)
    pair = roster.pair_named(entry.name) if unit != PLAYER else ()
    return pair_entrant(roster, pair) if pair else None


def sign_up_view(season: Season, league_name: str) -> Json:
    sign_up = season.sign_up
    return {
        "league_name": league_name,
        "season_name": season.name,
        "by": entry_unit(season),
        "open": sign_up.is_open,
        "capacity": sign_up.capacity,
        "entries": len(sign_up.entries),
        "present": sum(entry.present for entry in sign_up.entries),
        "waiting": len(waiting_list(season)),
        "places_left": max(0, sign_up.capacity - len(sign_up.entries)),
    }


def entry_views(
    season: Season, entries: Sequence[Entry], league_name: str, roster: Roster | None
) -> list[Json]:
    """Return the entries' JSON. Only the admin's, for which `roster` is given, has the notes."""
    places = {entry.number: place for place, entry in enumerate(waiting_list(season), 1)}
    views, unit = [], entry_unit(season)
    for entry in paced(entries):
        place = places.get(entry.number)
        view = without_none(
            number=entry.number,
            name=entry.name,
            players=entry.players,
            status=ADMITTED if entry.entrant else ON_WAITING_LIST if place else SIGNED_UP,
            waiting_place=place,
            present=entry.present,
            created_at=entry.created_at,
            entrant_id=entry.entrant or None,
            league_name=league_name,
            season_name=season.name,
            note=entry.note or None if roster else None,
        )
        if roster and not entry.entrant:
            if match := roster_match(entry, unit, roster):
                view["match"] = {"entrant_id": match, "name": roster.name_of(match)}
            elif known := _known_players(entry, roster):
                view["known_players"] = known
        views.append(view)
    return views


def _amended(season: Season, entry: Entry, request: EntryRequest) -> Entry:
    is_named_after_players = entry.name == _pair_name(entry.players)
    if request.players is not None:
        entry = replace(entry, players=_read_players(request.players, entry_unit(season)))
    name = request.name
    if not name:
        is_cleared = name == "" and entry.players
        name = _pair_name(entry.players) if is_named_after_players or is_cleared else entry.name
    if name != entry.name or not name:
        # A pair's two names together may be longer than one name.
        is_pair = name and name == _pair_name(entry.players)
        entry = replace(entry, name=name if is_pair else read_name(name, ("name",)))
    for other in season.sign_up.entries:
        if other.number != entry.number and name_key(other.name) == name_key(entry.name):
            detail = f"{quoted(other.name)} has signed up already."
            raise Refusal("name_taken", f"{detail} If that is not you, add an initial.", ("name",))
    if request.players:
        _check_players_free(season, entry)
    note = entry.note if request.note is None else read_note(request.note, ("note",))
    present = entry.present if request.present is None else request.present
    return replace(entry, note=note, present=present)


def _read_players(names: Sequence[str], unit: str) -> tuple[str, ...]:
    most = 0 if unit == PLAYER else MAX_ON_A_TEAM
    check_range("The number of an entry's players", len(names), 0, most, ("players",))
    players: dict[str, str] = {}
    for index, given in enumerate(names):
        at: Path = ("players", index)
        name = read_name(given, at)
        if name_key(name) in players:
            raise Refusal("listed_twice", f"{name} is listed twice.", at)
        players[name_key(name)] = name
    return tuple(players.values())


def _pair_name(players: Sequence[str]) -> str:
    """Name a team after its players, as the roster does. A larger squad needs a name."""
    return " & ".join(sorted(players, key=str.casefold)) if len(players) <= PAIR_SIZE else ""


def _known_players(entry: Entry, roster: Roster) -> list[str]:
    return [name for name in entry.players if roster.players.named(name)]


def _names_on_roster(entry: Entry, unit: str, roster: Roster) -> list[str]:
    """List the names whose records an entry would join: its own, or else its players'."""
    return [entry.name] if roster_match(entry, unit, roster) else _known_players(entry, roster)


def _check_players_free(season: Season, entry: Entry) -> None:
    """Refuse a player who is in another entry, since the draw would send them to two tables."""
    others = (other for other in season.sign_up.entries if other.number != entry.number)
    taken = {name_key(name) for other in others for name in other.players}
    for index, name in enumerate(entry.players):
        if name_key(name) in taken:
            detail = f"{quoted(name)} has signed up with another team."
            advice = "If that is someone else, add an initial."
            raise Refusal("name_taken", f"{detail} {advice}", ("players", index))


def _check_none_taken(taken: Sequence[str], advice: str) -> None:
    if taken:
        raise Refusal("name_taken", f"The roster already has {series(taken)}. {advice}")


def _join_roster(entry: Entry, unit: str, editor: RosterEditor) -> str:
    if unit == PLAYER:
        return editor.add_player(entry.name).id
    players = [editor.player_named(name, ("players",)).id for name in entry.players]
    name = None if entry.name == _pair_name(entry.players) else entry.name
    return editor.add_team(name, players).id


def _linked(entries: Sequence[Entry], entry: Entry, entrant: str, roster: Roster) -> Entry:
    """Link an entry to an entrant, unless another of the entries has that entrant."""
    for other in entries:
        if other.entrant == entrant and other.number != entry.number:
            detail = f"{roster.name_of(entrant)} has an entry already, as {quoted(other.name)}."
            raise Refusal("name_taken", detail, ("entrant_id",))
    return replace(entry, entrant=entrant)


def _with_entries(season: Season, *changed: Entry) -> Season:
    by_number = {entry.number: entry for entry in changed}
    entries = tuple(by_number.get(old.number, old) for old in season.sign_up.entries)
    return replace(season, sign_up=replace(season.sign_up, entries=entries))
