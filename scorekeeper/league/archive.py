"""A whole league as one JSON document, and the checks on one that is being restored.

Stored: never rename or remove a field. A file may have been edited, so nothing in it is trusted.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import pairwise, starmap
from operator import lt
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.json_parts import JsonPart
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.text import read_name
from scorekeeper.common.words import printable
from scorekeeper.game.game import FINISHED, Game
from scorekeeper.game.setup import read_moment
from scorekeeper.league.archived_log import ArchivedLog, check, replay_and_check
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.final_scores import correct_final_score
from scorekeeper.league.league_game import BY_HAND, FINAL_SCORE, SOURCES, LeagueGame
from scorekeeper.league.new_games import with_note
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import AnyMember, Member, Player, Register, Roster, Team, name_key
from scorekeeper.league.roster_editor import MAX_MEMBERS, MAX_ON_A_TEAM, RosterEditor
from scorekeeper.league.scored_games import sync_with_game
from scorekeeper.league.settings import LeagueSettings, LeagueSettingsChange, amend_settings
from scorekeeper.rules.variants import MAX_SIDES

FORMAT, FORMAT_VERSION = "scorekeeper_league", 1
_MAX_MEMBER_NUMBER = 500_000_000  # leaves room within the nine digits of a cursor
T = TypeVar("T")
_MAX_MEMBER_BYTES = 16_384
_REQUIRED = ("charter", "created_at", "players", "teams", "games", "history")
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_FINGERPRINT = re.compile(r"[ -~]{1,64}")
# What data of the right types, but with parts that do not fit each other, can make code raise.
MISFITS = (LookupError, ValueError, TypeError, AssertionError, ArithmeticError)


class ArchivedGame(NamedTuple):
    """One item of an export's `games`."""

    league_game: LeagueGame  # under the name "entry"
    fingerprint: str | None
    rematch_id: GameId | None
    log: ArchivedLog  # under the name "events"


class Archive(NamedTuple):
    """An export. Its long lists stay unread until their turn."""

    settings: LeagueSettings  # under the name "charter"
    created_at: int  # in seconds
    roster: Roster
    games: Iterator[JsonPart]
    seasons: Iterator[JsonPart]
    history: Iterator[JsonPart]


def read_archive(
    export: JsonPart, max_games: int, max_seasons: int, make_room: Callable[[int], None]
) -> Archive:
    """Read an export's settings and roster. A field that this release would drop is refused.

    `make_room` is told the size of the roster's JSON, before that is decoded.
    """
    parts = export.members()

    def small(name: str, kind: type[T], default: T) -> T:
        return parts.pop(name).decode(kind) if name in parts else default

    check(small("format", str, "") == FORMAT, "it is not what a league's /export gives")
    is_known = small("format_version", int, 0) <= FORMAT_VERSION
    check(is_known, "it is from a later release, so upgrade this one")
    for name in (*parts, *_REQUIRED):
        check(name in (*_REQUIRED, "seasons"), f"it has the unknown field `{printable(name)}`")
        check(name in parts, f"it lacks the field `{name}`")
    for _ in parts["games"].items(max_games):  # counted before any is stored
        pass
    settings = parts["charter"].decode(LeagueSettings)
    created_at = max(0, int(parts["created_at"].decode(datetime).timestamp()))
    datetime.fromtimestamp(created_at, UTC)
    make_room(parts["players"].size + parts["teams"].size)
    players, teams = (
        _read_members(parts["players"], "player"),
        _read_members(parts["teams"], "team"),
    )
    return Archive(
        amend_settings(settings, LeagueSettingsChange(rules=settings.rules)),
        created_at,
        read_roster(players, teams),
        parts["games"].items(max_games),
        parts["seasons"].items(max_seasons) if "seasons" in parts else iter(()),
        parts["history"].items(),
    )


def read_game(part: JsonPart, new_id: Callable[[GameId], GameId]) -> ArchivedGame:
    """Read one of an export's games. `new_id` gives the id that a game has here."""
    parts = part.members()
    check("entry" in parts, "it lacks the field `entry`")
    maybe_text: Any = str | None
    fingerprint, rematch_id = (
        parts[name].decode(maybe_text) if name in parts else None
        for name in ("fingerprint", "rematch_id")
    )
    log = ArchivedLog(parts.get("events"), new_id)
    return ArchivedGame(
        parts["entry"].decode(LeagueGame), fingerprint, rematch_id and new_id(rematch_id), log
    )


def _read_members(listed: JsonPart, noun: str) -> list[AnyMember]:
    """Read the players or the teams. Each is bounded before the next is read."""
    members: list[AnyMember] = []
    for part in listed.items(MAX_MEMBERS):
        check(part.size <= _MAX_MEMBER_BYTES, f"a {noun} has more than {_MAX_MEMBER_BYTES:,} bytes")
        members.append(member := part.decode(Member[str]))
        check(len(member.players) <= MAX_ON_A_TEAM, "a member has too many players")
        read_name(member.name or "-", ())
    return members


@contextmanager
def refusing_at(*at: str | int) -> Iterator[None]:
    """Turn any fault inside the block into a refusal that names this part of the export."""
    try:
        yield
    except (Refusal, DecodeError, RecursionError, *MISFITS) as error:
        known = isinstance(error, Refusal | DecodeError)
        why = str(error).rstrip(".") if known else "its parts do not fit together"
        where = f" at {'/'.join(map(str, at))}" if at else ""
        paths: list[Path] = [at] if at else []
        raise Refusal("invalid_export", f"The export is unusable{where}: {why}.", *paths) from None


def read_roster(players: Sequence[Player], teams: Sequence[Team]) -> Roster:
    roster = Roster(players, teams)
    ids = {*roster.players.all, *roster.teams.all}
    check(len(ids) == len(players) + len(teams), "two members have one id")
    both: list[tuple[Register[Any], Sequence[AnyMember]]]
    both = [(roster.players, players), (roster.teams, teams)]
    for register, members in both:
        numbers = [0, *(member.number for member in members), _MAX_MEMBER_NUMBER]
        check(all(starmap(lt, pairwise(numbers))), "members are out of order")
        names = [name_key(member.name) for member in paced(register.current()) if member.name]
        check(len(names) == len(set(names)), f"two {register.noun}s have one name")
        for member in paced(members):
            _check_member(member, register is roster.teams, roster)
        _check_merges(register.all)
    return roster


def read_event(event: LeagueEvent) -> LeagueEvent:
    ids = filter(None, (event.season_id, event.fixture_id))
    check(all(map(_ID.fullmatch, ids)), "an id is unfit")
    return replace(event, at=read_moment(event.at))


def restore_game(
    archived: ArchivedGame,
    game_id: GameId,
    roster_editor: RosterEditor,
    keep_alive: Callable[[], None],
) -> tuple[LeagueGame, Game | None]:
    """Check and rebuild an exported game. One with hands takes `game_id` in place of its own."""
    league_game, season_ref = archived.league_game, archived.league_game.result.season_ref
    ids = (league_game.id, *((season_ref.season, season_ref.fixture or "-") if season_ref else ()))
    check(
        all(map(_ID.fullmatch, ids)) and league_game.source in SOURCES, "an id or source is unfit"
    )
    check(bool(_FINGERPRINT.fullmatch(archived.fingerprint or "-")), "its fingerprint is unfit")
    check(league_game.result.played_at.tzinfo is not None, "its time has no offset")
    league_game = with_note(
        league_game.with_result(played_at=read_moment(league_game.result.played_at)),
        league_game.note,
    )
    if league_game.result.status == DELETED:
        return league_game.deleted(), None
    if league_game.source == FINAL_SCORE:
        return recompute(league_game, None, roster_editor), None
    game = replay_and_check(game_id, archived.log, keep_alive)
    league_game = replace(league_game.with_result(id=game_id), source=BY_HAND)
    return recompute(league_game, game, roster_editor), game


def recompute(
    league_game: LeagueGame, game: Game | None, roster_editor: RosterEditor
) -> LeagueGame:
    """Work out a league's game afresh from what was reported: its log, or a final score."""
    result, roster = league_game.result, roster_editor.roster
    for seat_link in league_game.seat_links:
        roster.player(seat_link.player)
    if game:
        check(
            len(league_game.side_identities) == len(game.record.setup.sides),
            "it has the wrong sides",
        )
        return sync_with_game(league_game, game, roster_editor)
    check(
        2 <= len(league_game.side_identities) == len(result.sides) <= MAX_SIDES,
        "it has the wrong sides",
    )
    check(result.status == FINISHED and league_game.stats is None, "it is no final score")
    has_winner = result.winner is not None or all(side.forfeited for side in result.sides)
    check(has_winner, "it has no winner")
    return correct_final_score(
        league_game,
        LeagueGameRequest(winner=result.winner, variant=league_game.variant),
        roster_editor,
    )


def _check_member(member: AnyMember, is_team: bool, roster: Roster) -> None:
    check(bool(_ID.fullmatch(member.id)), "a member's id is unfit")
    if member.name or not member.players:
        read_name(member.name, ())
    check(len(member.players) <= (MAX_ON_A_TEAM if is_team else 0), "a member has too many players")
    check(set(member.players) <= roster.players.all.keys(), "a team lists an unknown player")


def _check_merges(members: dict[str, AnyMember]) -> None:
    sound: set[str] = set()
    for member in members.values():
        trail: set[str] = set()
        while member.merged_into and member.id not in sound:
            check(member.id not in trail and member.merged_into in members, "a merge leads nowhere")
            trail.add(member.id)
            member = members[member.merged_into]
        sound |= trail
