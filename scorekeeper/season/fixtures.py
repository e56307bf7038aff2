"""One meeting at one table: a game, or a match of several.

Stored: never rename or remove a field.
"""

import re
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId, GameId, PlayerId
from scorekeeper.common.sharing import Sharing
from scorekeeper.game.game import ABANDONED, FINISHED, IN_PROGRESS
from scorekeeper.league.results import PLAYED
from scorekeeper.season.formats.brackets import Source

WAITING, SCHEDULED, DISPUTED = "waiting", "scheduled", "disputed"
BYE, WALKOVER, CANCELLED = "bye", "walkover", "cancelled"
OVER = (FINISHED, BYE, WALKOVER, CANCELLED)
STATUSES = (WAITING, SCHEDULED, IN_PROGRESS, ABANDONED, DISPUTED, *OVER)

CLASHES = OTHER_SIDES, UNDECIDED, RECORDS, NOT_ENTERED, NOT_NEEDED = (
    "other_sides",
    "undecided",
    "records_changed",
    "not_entered",
    "not_needed",
)

Entrants = tuple[str, ...]  # a team, a player, two partners, or those who sit out


class FixtureSide(Struct, frozen=True, omit_defaults=True, gc=False):
    entrants: Entrants = ()  # none: not known yet
    lineup: tuple[PlayerId, ...] = ()  # who really plays, where a table or the admin has said
    withdrawn: bool = False
    wins: int = 0  # Swiss: its record when it was paired
    # In a knockout: where it comes from, and where it came from before any byes.
    source: Source | None = None
    origin: Source | None = None
    vacant: bool = False  # nobody will come
    last_known: Entrants = ()
    credits_lineup: bool = False

    @property
    def credited(self) -> Entrants:
        """Whom the season's standings give this side's result to."""
        return self.lineup if self.credits_lineup else self.entrants


class FixtureGame(Struct, frozen=True, omit_defaults=True, gc=False):
    """A copy of what one of the fixture's games has come to."""

    game_id: GameId
    played_at: datetime
    status: str
    source: str
    totals: tuple[int | None, ...] = ()
    winner: int | None = None
    forfeited: tuple[int, ...] = ()
    kind: str = PLAYED
    ending: str | None = None


class Dispute(Struct, frozen=True, omit_defaults=True):
    reason: str
    side: int | None = None


class Clash(Struct, frozen=True, omit_defaults=True):
    """How a fixture that has started differs from what would be drawn now."""

    reason: str
    entrants: tuple[str, ...] = ()
    wins: tuple[int, ...] = ()


class Fixture(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    stage: int
    round: int
    sides: tuple[FixtureSide, ...]
    group: int | None = None
    match: str = ""  # its key in a bracket
    bracket: str = ""
    title: str = ""
    table: int | None = None
    starts_at: datetime | None = None  # only where it differs from its round's
    version: int = 1
    generation: int = 0  # of its token
    pinned: bool = False
    cancelled: bool = False
    play: FixtureGame | None = None  # its latest game: read `result` or `own_games` instead
    set_aside: tuple[GameId, ...] = ()  # games that were once its own
    of_other_sides: tuple[GameId, ...] = ()  # those of them that an earlier pairing played
    dispute: Dispute | None = None
    ruled: bool = False  # the admin has settled its result
    clash: Clash | None = None
    accepted: Clash | None = None
    best_of: int = 1
    earlier_games: tuple[FixtureGame, ...] = ()
    surplus: tuple[FixtureGame, ...] = ()  # set aside only because the match was won before them
    conceded: bool = False  # its latest game is a forfeit of the whole match
    at_table: bool = False  # in a stage with `tables`: it has been called, and holds its table
    moved: bool = False  # the admin chose its table or its time
    chosen_table: bool = False
    names_added: int = 0  # to the roster, by its table
    starting_totals: dict[GameId, tuple[int, ...]] = {}  # of games that did not begin at 0
    accepted_scores: tuple[str, ...] = ()  # odd scores that the admin has said are right

    @property
    def present(self) -> tuple[FixtureSide, ...]:
        return tuple(side for side in self.sides if not side.vacant)

    @property
    def entrants(self) -> tuple[str, ...]:
        return tuple(entrant for side in self.sides for entrant in side.entrants)

    @property
    def meeting_key(self) -> frozenset[frozenset[str]]:
        """A key that is equal for two fixtures between the same sides, whichever comes first."""
        return frozenset(frozenset(side.entrants) for side in self.sides)

    @property
    def is_game(self) -> bool:
        sides = self.sides
        return len(sides) == 2 and not (sides[0].vacant or sides[1].vacant)

    @property
    def has_started(self) -> bool:
        return self.play is not None

    @property
    def own_games(self) -> tuple[FixtureGame, ...]:
        """Its games in the order of play, without those that were set aside."""
        return (*self.earlier_games, self.play) if self.play else ()

    @property
    def games(self) -> tuple[GameId, ...]:
        """The ids of all its games, even those that were set aside."""
        if not self.play:
            return self.set_aside
        return (*self.set_aside, *(game.game_id for game in self.own_games))

    @property
    def open_game(self) -> FixtureGame | None:
        """The first of its games that is not finished."""
        return next((game for game in self.own_games if game.status != FINISHED), None)

    @property
    def games_won(self) -> tuple[int, int]:
        """How many each side has won. A forfeit of the whole match is not a game won."""
        winners = [g.winner for g in (self.earlier_games if self.conceded else self.own_games)]
        return winners.count(0), winners.count(1)

    @property
    def result(self) -> FixtureGame | None:
        """What the fixture has come to: its latest game, with the match's status and winner."""
        latest = self.play
        if latest is None or self.best_of == 1 or self.conceded:
            return latest
        open_game, won = self.open_game, self.games_won
        if open_game or max(won) <= self.best_of // 2:
            status = open_game.status if open_game else IN_PROGRESS
            return replace(latest, status=status, winner=None, forfeited=(), kind=PLAYED)
        return replace(latest, winner=won.index(max(won)), forfeited=(), kind=PLAYED)

    @property
    def status(self) -> str:
        if self.play and (result := self.result):
            return DISPUTED if self.dispute else result.status
        present = self.present
        if self.cancelled or not present:
            return CANCELLED
        first, last = present[0], present[-1]
        if not (first.entrants and last.entrants):
            return WAITING
        if len(present) == 1:
            return BYE
        return WALKOVER if first.withdrawn or last.withdrawn else SCHEDULED

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def awaits_result(self) -> bool:
        """Say whether it can be played, or is being played. A disputed result is still a result."""
        result = self.result
        return result.status != FINISHED if result else self.status == SCHEDULED

    @property
    def winner(self) -> int | None:
        """The side that goes through. After a double forfeit there is none."""
        if result := self.result:
            return None if self.dispute else result.winner
        if self.status not in (BYE, WALKOVER):
            return None
        here = (at for at, side in enumerate(self.sides) if not (side.vacant or side.withdrawn))
        return next(here, None)

    @property
    def open_clash(self) -> Clash | None:
        return self.clash if self.clash != self.accepted else None

    def sharing_parts(self, shared: Sharing) -> "Fixture":
        """Return an equal fixture, whose parts are those that other fixtures have too."""
        games = (
            replace(
                game,
                status=shared(game.status),
                source=shared(game.source),
                totals=shared(game.totals),
                ending=shared(game.ending),
            )
            for game in self.own_games
        )
        fixture = self.with_games(tuple(games)) if self.play else self
        return replace(fixture, sides=tuple(map(shared, self.sides)))

    def with_games(self, games: tuple[FixtureGame, ...]) -> "Fixture":
        """Return the fixture with these as its own games."""
        return replace(self, earlier_games=games[:-1], play=games[-1] if games else None)


_FIXTURE_ID = re.compile(r"(\w{1,40})-([1-9]\d{0,8})", re.ASCII)


def fixture_id(season_id: str, number: int) -> FixtureId:
    return FixtureId(f"{season_id}-{number}")


def fixture_address(fixture_id: str) -> tuple[str, int]:
    """Split a fixture's id into its season's id and its number. Other text names no fixture."""
    found = _FIXTURE_ID.fullmatch(fixture_id)
    return (found[1], int(found[2])) if found else ("-", 0)


def takes_part(fixture: Fixture, entrant: str) -> bool:
    """Say whether an entrant was drawn in a fixture, or plays in it as a substitute."""
    return any(entrant in side.entrants or entrant in side.lineup for side in fixture.sides)
