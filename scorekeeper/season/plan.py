"""What an organiser asks of a stage, and how large a season may be.

Stored: never rename or remove a field.
"""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.league.tally import Credits

MAX_STAGES = 12
MAX_GROUPS = 32
MAX_ENTRANTS = 256
MAX_ROTATING_PLAYERS = 100
MAX_ROUNDS = 128
MAX_SWISS_ROUNDS = 20
MAX_FIXTURES = 5_000
MAX_TABLE = 9_999
MAX_MINUTES_APART = 366 * 24 * 60
MAX_GAME_MINUTES = 24 * 60
MAX_REPLAYS = 20  # for each game of a match
MAX_NAMES_ADDED = 8  # to the roster, by one fixture's table
MAX_OLD_PAIRINGS = 1_000
MAX_ENTRIES = 1_000  # with the waiting list
# Of one league, over all its seasons.
MAX_SEASONS = 1_000
MAX_LEAGUE_FIXTURES = 250_000


FORMATS = OPEN, ROUND_ROBIN, ROTATING, SWISS, SINGLE, DOUBLE, MANUAL = (
    "open",
    "round_robin",
    "rotating_partners",
    "swiss",
    "single_elimination",
    "double_elimination",
    "manual",
)
KNOCKOUTS = (SINGLE, DOUBLE)
BEST_OF = (1, 3, 5, 7)


class Group(Struct, frozen=True, omit_defaults=True):
    name: str
    entrants: tuple[str, ...] = ()  # none: the stage's entrants are dealt into the groups


class Qualify(Struct, frozen=True, omit_defaults=True, rename={"source": "from"}):
    source: str
    top: int | None = None
    per_group: int = 0
    skip: int = 0


class Plan(Struct, frozen=True, omit_defaults=True):
    name: str
    format: str
    by: str | None = None
    entrants: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    qualify: Qualify | None = None
    seeds: tuple[str, ...] = ()  # in place of whoever qualifies
    rounds: int | None = None
    third_place: bool = False
    closed: bool = False
    preset: str | None = None
    rules: dict[str, Any] = {}
    tie_breaks: tuple[str, ...] = ()
    forfeit_points: int = 0
    bye_points: int = 0
    bye_wins: bool | None = None
    first_table: int = 1
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    minutes_between_rounds: int | None = None
    round_starts: tuple[datetime, ...] = ()
    time_zone: str = "UTC"
    game_minutes: int = 60
    best_of: int = 1
    tables: int | None = None
    shuffle: bool = False
    single_final: bool = False
    sign_up: bool = False

    @property
    def unit(self) -> str:
        return self.by or (PLAYER if self.format == ROTATING else TEAM)

    @property
    def credits(self) -> Credits:
        bye_wins = self.format == SWISS if self.bye_wins is None else self.bye_wins
        return Credits(self.forfeit_points, self.bye_points, bye_wins)

    @property
    def listed(self) -> tuple[str, ...]:
        """The entrants that are named rather than qualified, best seed first."""
        grouped = tuple(entrant for group in self.groups for entrant in group.entrants)
        return grouped or self.seeds or self.entrants

    @property
    def shape(self) -> tuple[str, str]:
        """Its format and unit. A fixture of one shape cannot be used in another."""
        return self.format, self.unit

    @property
    def table_numbers(self) -> range:
        """The tables that it has, if it says how many."""
        return range(self.first_table, self.first_table + (self.tables or 0))

    @property
    def awaits_sign_up(self) -> bool:
        return self.sign_up and not self.listed

    @property
    def for_all(self) -> bool:
        """Say whether it is open play that names no entrants, and so takes whoever turns up."""
        return self.format == OPEN and not (self.listed or self.qualify or self.sign_up)

    @property
    def has_known_size(self) -> bool:
        """Say whether the plan says how many entrants there will be."""
        return bool(self.qualify or (self.listed and self.format != MANUAL))

    def start_of(self, number: int) -> datetime | None:
        """Return a round's time. Those past the dated ones follow on, by the local clock."""
        dated = self.round_starts or ((self.starts_at,) if self.starts_at else ())
        if number <= len(dated):
            return dated[number - 1]
        if not (dated and self.minutes_between_rounds):
            return None
        wait = timedelta(minutes=self.minutes_between_rounds * (number - len(dated)))
        return (dated[-1].astimezone(ZoneInfo(self.time_zone)) + wait).astimezone(UTC)
