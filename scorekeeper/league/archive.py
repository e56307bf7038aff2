"""A whole league as one JSON document, and the checks on one that is being restored.

Stored: never rename or remove a field. A file may have been edited, so nothing in it is trusted.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import TypeVar

from msgspec import DecodeError, Raw, Struct, field, json, to_builtins
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import BETWEEN_PAUSES
from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.text import read_name, read_note
from scorekeeper.game.event_view import event_view
from scorekeeper.game.events import LINKS_CARRIED, Change, Patch, apply_patch
from scorekeeper.game.game import FINISHED, MAX_CHANGES, Game, apply_change, score_remaining_hands
from scorekeeper.game.record import Record, Setup
from scorekeeper.game.requests import Details, PlayerDetails, SideDetails
from scorekeeper.game.setup import SERIES_LENGTHS, read_moment, with_details
from scorekeeper.game.views import render
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.final_scores import correct_final_score
from scorekeeper.league.league_game import BY_HAND, FINAL_SCORE, SOURCES, LeagueGame
from scorekeeper.league.new_games import with_note
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import AnyMember, Player, Roster, Team, name_key
from scorekeeper.league.roster_editor import MAX_MEMBERS, MAX_ON_A_TEAM, RosterEditor
from scorekeeper.league.scored_games import sync_with_game
from scorekeeper.rules.hand import KINDS, Hand
from scorekeeper.rules.house_rules import MAX_HANDS, MAX_TRICKS
from scorekeeper.rules.legality import check_hand
from scorekeeper.rules.rulings import check_ruling
from scorekeeper.rules.variants import VARIANTS


class ArchivedEvent(Struct):
    version: int
    at: datetime
    role: str
    change: Change


def check(is_so: bool, otherwise: str) -> None:
    if not is_so:
        raise Refusal("invalid_export", otherwise)


def replay_and_check(
    game_id: GameId, log: Sequence[ArchivedEvent], pause: Callable[[], None]
) -> Game:
    """Every state is checked, and every inverse, since an undo could return to any of them."""
    versions = [event.version for event in log]
    check(0 < len(log) <= MAX_CHANGES, "it has no events, or too many")
    check(versions == list(range(1, len(log) + 1)), "events are missing from its log")
    check(all(e.role.isprintable() and len(e.role) < 100 for e in log), "a role is unfit")
    check(all(event.at.tzinfo for event in log), "an event's time has no offset")
    first = log[0].change
    check(first.kind == "created" and not first.previous, "its log does not begin with it")
    assert first.patch.setup
    record = apply_patch(Record(first.patch.setup), first.patch)
    _check_record(record, None)
    game = score_remaining_hands(Game(game_id, 1, 0, record))
    for event in log[1:]:
        game = _apply_and_check(game, event.change, log)
        pause()
    for event in log:
        event_view(Record(game.record.setup), event.version, event.at, event.role, event.change)
    render(game)
    return game


def _apply_and_check(game: Game, change: Change, log: Sequence[ArchivedEvent]) -> Game:
    record = apply_patch(game.record, change.patch)
    check(apply_patch(record, change.inverse) == game.record, "a change and its inverse disagree")
    if change.kind == "undone":
        undone = log[game.undoable - 1].change
        is_sound = game.undoable and (change.patch, change.previous) == (
            undone.inverse,
            undone.previous,
        )
    else:
        is_sound = change.kind != "created" and change.previous == game.undoable
    check(bool(is_sound), "its changes are out of order")
    only_links = Patch(carried=change.patch.carried)
    check(change.kind != LINKS_CARRIED or change.patch == only_links, "a rematch changes its game")
    _check_record(record, game.record)
    return apply_change(game, change)


def _check_record(record: Record, before: Record | None) -> None:
    setup = record.setup
    same_setup = before is not None and setup is before.setup
    if not same_setup:
        check(before is None or setup.variant == before.setup.variant, "its variant changes")
        _check_setup(setup)
    numbers = sorted(hand.number for hand in record.hands)
    check(numbers == list(range(1, len(numbers) + 1)), "hands are missing")
    check(len(numbers) <= MAX_HANDS, "it has too many hands")
    unchanged = set(map(id, before.hands)) if before and same_setup else ()
    for hand in record.hands:
        if id(hand) not in unchanged:
            _check_hand(setup, hand)


def _check_setup(setup: Setup) -> None:
    variant = VARIANTS[setup.variant]
    check(
        (len(setup.players), len(setup.sides)) == (variant.people, len(variant.sides))
        and 0 <= setup.first_dealer < variant.people
        and setup.best_of in (None, *SERIES_LENGTHS)
        and setup.played_at.tzinfo is not None,
        "its table does not fit its variant",
    )
    sides = [SideDetails(None, s.name, s.starting_total, s.starting_bags) for s in setup.sides]
    players = [PlayerDetails(None, name) for name in setup.players]
    with_details(setup, Details(players, sides, to_builtins(setup.rules), setup.played_at))


def _check_hand(setup: Setup, hand: Hand) -> None:
    table = setup.table()
    variant = table.variant
    bids = [bid for bid in hand.seat_bids + hand.side_bids if bid]
    counts = [*(bid.tricks for bid in bids), *filter(None, hand.seat_tricks + hand.side_tricks)]
    seats = [hand.dealer, *(substitution.seat for substitution in hand.substitutions)]
    check(
        len(hand.seat_bids) == len(hand.seat_tricks) == variant.seats
        and len(hand.side_bids) == len(hand.side_tricks) == len(variant.sides)
        and all(bid.kind in KINDS for bid in bids)
        and all(0 <= count <= MAX_TRICKS for count in counts)
        and all(0 <= seat < variant.people for seat in seats),
        f"hand {hand.number} does not fit its table",
    )
    for substitution in hand.substitutions:
        read_name(substitution.name, ())
    for ruling in hand.rulings:
        read_note(ruling.note or "", ())
        if not (hand.deleted or ruling.withdrawn):
            check_ruling(table, ruling)
    if not hand.deleted:
        check_hand(table, hand)


FORMAT, FORMAT_VERSION = "scorekeeper_league", 1
MAX_PART_BYTES = 32 * 1024 * 1024  # bytes of one game with its log, or of the players
T = TypeVar("T")
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_MAX_PEOPLE = max(variant.people for variant in VARIANTS.values())
_FINGERPRINT = re.compile(r"[ -~]{1,64}")
# What data of the right types, but with parts that do not fit each other, can make code raise.
MISFITS = (LookupError, ValueError, TypeError, AssertionError, ArithmeticError)


class ExportHeader(Struct):
    format: str = ""
    format_version: int = 0


class ArchivedGame(Struct, omit_defaults=True):
    league_game: LeagueGame = field(name="entry")
    fingerprint: str | None = None
    events: Sequence[ArchivedEvent] = ()
    rematch_id: GameId | None = None


class Archive(ExportHeader, kw_only=True, forbid_unknown_fields=True):
    """Its parts stay unread until their turn. What this release lacks, it refuses to drop."""

    settings: Raw = field(name="charter")
    created_at: datetime
    players: Raw  # a list of `Member`
    teams: Raw
    games: Raw  # a list of `ArchivedGame`
    history: Raw  # a list of `LeagueEvent`
    seasons: Raw = Raw(b"[]")  # a list of `season.archive.ArchivedSeason`


@contextmanager
def refusing_at(*at: str | int) -> Iterator[None]:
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
    check(len(raw) <= MAX_PART_BYTES, f"it has more than {MAX_PART_BYTES:,} bytes")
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


def check_header(label: ExportHeader) -> None:
    check(label.format == FORMAT, "it is not what a league's /export gives")
    check(label.format_version <= FORMAT_VERSION, "it is from a later release, so upgrade this one")


def read_roster(players: Sequence[Player], teams: Sequence[Team]) -> Roster:
    roster = Roster(players, teams)
    ids = {*roster.players.all, *roster.teams.all}
    check(len(ids) == len(players) + len(teams), "two members have one id")
    for register, members in ((roster.players, players), (roster.teams, teams)):
        check(len(members) <= MAX_MEMBERS, f"it has more than {MAX_MEMBERS} {register.noun}s")
        check([m.number for m in members] == [*range(1, len(members) + 1)], "members are missing")
        names = [name_key(member.name) for member in register.current() if member.name]
        check(len(names) == len(set(names)), f"two {register.noun}s have one name")
        for member in members:
            _check_member(member, register is roster.teams, roster)
        _check_merges(register.all)
    return roster


def read_event(event: LeagueEvent) -> LeagueEvent:
    ids = filter(None, (event.season_id, event.fixture_id))
    check(all(map(_ID.fullmatch, ids)), "an id is unfit")
    return replace(event, at=read_moment(event.at))


def rename_rematches(archived: ArchivedGame, new_id: Callable[[GameId], GameId]) -> None:
    """Point a game at its rematch's new id, so that no link leads out of the restored league."""

    def renamed(patch: Patch) -> Patch:
        links = patch.carried
        if not (links and links.rematch_id):
            return patch
        check(len(links.from_seats) <= _MAX_PEOPLE, "its rematch has too many seats")
        return replace(patch, carried=replace(links, rematch_id=new_id(links.rematch_id)))

    archived.rematch_id = archived.rematch_id and new_id(archived.rematch_id)
    for event in archived.events:
        change = event.change
        event.change = replace(change, patch=renamed(change.patch), inverse=renamed(change.inverse))


def restore_game(
    archived: ArchivedGame, game_id: GameId, roster_editor: RosterEditor, pause: Callable[[], None]
) -> tuple[LeagueGame, Game | None]:
    """A game with hands takes `game_id`, since its old one may be in use on this server."""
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
    game = replay_and_check(game_id, archived.events, pause)
    league_game = replace(league_game.with_result(id=game_id), source=BY_HAND)
    return recompute(league_game, game, roster_editor), game


def recompute(
    league_game: LeagueGame, game: Game | None, roster_editor: RosterEditor
) -> LeagueGame:
    """Worked out afresh from what was reported: a game's log, or a final score."""
    result, roster = league_game.result, roster_editor.roster
    for seat_link in league_game.seat_links:
        roster.player(seat_link.player)
    if game:
        check(
            len(league_game.side_identities) == len(game.record.setup.sides),
            "it has the wrong sides",
        )
        return sync_with_game(league_game, game, roster_editor)
    check(2 <= len(league_game.side_identities) == len(result.sides) <= 4, "it has the wrong sides")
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
