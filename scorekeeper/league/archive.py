"""A whole league as one JSON document. Released for good, on the terms of `rules.hand`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import TypeVar

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from scorekeeper.game.details import read_moment
from scorekeeper.game.ledger import FINISHED, Game
from scorekeeper.game.text import read_name
from scorekeeper.league.admission import with_note
from scorekeeper.league.book import BETWEEN_PAUSES
from scorekeeper.league.enrolment import MOST_MEMBERS, MOST_ON_A_TEAM, Enrolment
from scorekeeper.league.entries import FINAL_SCORE, SCORED, SOURCES, Entry
from scorekeeper.league.final_scores import corrected
from scorekeeper.league.history import Happening
from scorekeeper.league.logs import Logged, check, replayed_with_care
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import Member, Roster, name_key
from scorekeeper.league.scored_games import followed
from scorekeeper.league.submissions import Submission
from scorekeeper.rules.refusal import Path, Refusal

FORMAT, FORMAT_VERSION = "scorekeeper_league", 1
LARGEST_PART = 32 * 1024 * 1024  # bytes of one game with its log, or of the players
T = TypeVar("T")
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_FINGERPRINT = re.compile(r"[ -~]{1,64}")
# What data of the right types, but with parts that do not fit each other, can make code raise.
MISFITS = (LookupError, ValueError, TypeError, AssertionError, ArithmeticError)


class Label(Struct):
    format: str = ""
    format_version: int = 0


class ArchivedGame(Struct, omit_defaults=True):
    entry: Entry
    fingerprint: str | None = None
    events: Sequence[Logged] = ()


class Archive(Label, kw_only=True, forbid_unknown_fields=True):
    """Its parts stay unread until their turn. What this release lacks, it refuses to drop."""

    charter: Raw
    created_at: datetime
    players: Raw  # a list of `Member`
    teams: Raw
    games: Raw  # a list of `ArchivedGame`
    history: Raw  # a list of `Happening`
    seasons: Raw = Raw(b"[]")  # a list of `season.archive.ArchivedSeason`


@contextmanager
def reading(*at: str | int) -> Iterator[None]:
    """Whatever is wrong with this part of an export, the refusal says which part."""
    try:
        yield
    except (Refusal, DecodeError, RecursionError, *MISFITS) as error:
        known = isinstance(error, Refusal | DecodeError)
        why = str(error).rstrip(".") if known else "its parts do not fit together"
        where = f" at {'/'.join(map(str, at))}" if at else ""
        paths: list[Path] = [at] if at else []
        raise Refusal("invalid_export", f"The export is unusable{where}: {why}.", *paths) from None


def read_part(raw: Raw, kind: type[T]) -> T:
    check(len(raw) <= LARGEST_PART, f"it has more than {LARGEST_PART:,} bytes")
    return json.decode(raw, type=kind)


def split_list(raw: Raw, most: int, pause: Callable[[], None]) -> list[Raw]:
    """Counted first, since a list of tiny items takes many times its own size to hold."""
    seen = count(1)

    class Item(Struct, gc=False):
        def __post_init__(self) -> None:
            check((number := next(seen)) <= most, f"it has more than {most:,} items")
            if not number % BETWEEN_PAUSES:
                pause()

    json.Decoder(list[Item]).decode(raw)
    return json.decode(raw, type=list[Raw])


def check_label(label: Label) -> None:
    check(label.format == FORMAT, "it is not what a league's /export gives")
    check(label.format_version <= FORMAT_VERSION, "it is from a later release, so upgrade this one")


def checked_roster(players: Sequence[Member], teams: Sequence[Member]) -> Roster:
    roster = Roster(players, teams)
    ids = {member.id for member in (*players, *teams)}
    check(len(ids) == len(players) + len(teams), "two members have one id")
    for register, members in ((roster.players, players), (roster.teams, teams)):
        check(len(members) <= MOST_MEMBERS, f"it has more than {MOST_MEMBERS} {register.noun}s")
        check([m.number for m in members] == [*range(1, len(members) + 1)], "members are missing")
        names = [name_key(member.name) for member in register.current() if member.name]
        check(len(names) == len(set(names)), f"two {register.noun}s have one name")
        for member in members:
            _check_member(member, register is roster.teams, roster)
        _check_merges(register.all)
    return roster


def checked_happening(happening: Happening) -> Happening:
    ids = filter(None, (happening.season_id, happening.fixture_id))
    check(all(map(_ID.fullmatch, ids)), "an id is unfit")
    return replace(happening, at=read_moment(happening.at))


def restored_game(
    archived: ArchivedGame, game_id: str, enrolment: Enrolment, pause: Callable[[], None]
) -> tuple[Entry, Game | None]:
    """A game with hands takes `game_id`, since its old one may be in use on this server."""
    entry, occasion = archived.entry, archived.entry.result.occasion
    ids = (entry.id, *((occasion.season, occasion.fixture or "-") if occasion else ()))
    check(all(map(_ID.fullmatch, ids)) and entry.source in SOURCES, "an id or source is unfit")
    check(bool(_FINGERPRINT.fullmatch(archived.fingerprint or "-")), "its fingerprint is unfit")
    check(entry.result.played_at.tzinfo is not None, "its time has no offset")
    entry = with_note(entry.with_result(played_at=read_moment(entry.result.played_at)), entry.note)
    if entry.result.status == DELETED:
        return entry.deleted(), None
    if entry.source == FINAL_SCORE:
        return rederived(entry, None, enrolment), None
    game = replayed_with_care(game_id, archived.events, pause)
    entry = replace(entry.with_result(id=game_id), source=SCORED)
    return rederived(entry, game, enrolment), game


def rederived(entry: Entry, game: Game | None, enrolment: Enrolment) -> Entry:
    """Worked out afresh from what was reported: a game's log, or a final score."""
    result, roster = entry.result, enrolment.roster
    for sitter in entry.sitters:
        roster.player(sitter.player)
    if game:
        check(len(entry.choices) == len(game.record.setup.sides), "it has the wrong sides")
        return followed(entry, game, enrolment)
    check(2 <= len(entry.choices) == len(result.sides) <= 4, "it has the wrong sides")
    check(result.status == FINISHED and entry.figures is None, "it is no final score")
    has_winner = result.winner is not None or all(side.forfeited for side in result.sides)
    check(has_winner, "it has no winner")
    return corrected(entry, Submission(winner=result.winner, variant=entry.variant), enrolment)


def _check_member(member: Member, is_team: bool, roster: Roster) -> None:
    check(bool(_ID.fullmatch(member.id)), "a member's id is unfit")
    if member.name or not member.players:
        read_name(member.name, ())
    check(
        len(member.players) <= (MOST_ON_A_TEAM if is_team else 0), "a member has too many players"
    )
    check(set(member.players) <= roster.players.all.keys(), "a team lists an unknown player")


def _check_merges(members: dict[str, Member]) -> None:
    sound: set[str] = set()
    for member in members.values():
        trail: set[str] = set()
        while member.merged_into and member.id not in sound:
            check(member.id not in trail and member.merged_into in members, "a merge leads nowhere")
            trail.add(member.id)
            member = members[member.merged_into]
        sound |= trail
