"""A game as its league keeps it. Stored: never rename or remove a field."""

from msgspec import Struct, field
from msgspec.structs import replace

from scorekeeper.common.ids import GameId, PlayerId, TeamId
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.hand_stats import HandStats
from scorekeeper.league.results import DELETED, Result, SideResult
from scorekeeper.league.roster import Roster

BY_HAND, FINAL_SCORE, BROUGHT_IN = SOURCES = ("scored", "final_score", "brought_in")


class SideIdentity(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who a side was said to be. The rest is filled in from the roster of that day."""

    team: TeamId | None = None
    players: tuple[PlayerId, ...] = ()


class SeatLink(Struct, frozen=True):
    """Who a name in a seat of a scored game stands for."""

    seat: int
    name: str
    player: PlayerId


class GameStats(Struct, frozen=True, omit_defaults=True):
    sides: tuple[HandStats, ...]
    players: dict[PlayerId, HandStats]
    comeback: int = 0


class LeagueGame(Struct, frozen=True, omit_defaults=True, gc=False):
    result: Result
    source: str
    side_identities: tuple[SideIdentity, ...] = field(name="choices")
    version: int = 1  # of a final score; a scored game has its own
    variant: str | None = None
    ending: str | None = None
    seat_links: tuple[SeatLink, ...] = field(default=(), name="sitters")
    stats: GameStats | None = field(default=None, name="figures")  # once a scored game is finished
    locked: bool = False
    note: str | None = None

    @property
    def id(self) -> GameId:
        return self.result.id

    @property
    def has_hands(self) -> bool:
        return self.source != FINAL_SCORE

    @property
    def links(self) -> dict[tuple[int, str], PlayerId]:
        return {(seat_link.seat, seat_link.name): seat_link.player for seat_link in self.seat_links}

    def with_result(self, **fields: object) -> "LeagueGame":
        return replace(self, result=replace(self.result, **fields))

    def deleted(self) -> "LeagueGame":
        """Return the stub that is left in a deleted game's place, so that caches learn of it."""
        gone = Result(self.id, self.result.number, self.result.played_at, (), DELETED)
        return LeagueGame(replace(gone, season_ref=self.result.season_ref), self.source, ())


def with_sides(
    league_game: LeagueGame,
    roster: Roster,
    side_identities: tuple[SideIdentity, ...],
    sides: list[SideResult],
) -> LeagueGame:
    """Give a game new sides, filling in each one's team or players from the roster.

    A side that is named as before keeps what was filled in then, even if the roster has changed.
    """
    for at, (choice, old) in enumerate(
        zip(league_game.side_identities, league_game.result.sides, strict=False)
    ):
        if choice == side_identities[at]:
            sides[at] = replace(sides[at], team=old.team, players=sides[at].players or old.players)
    _check_apart(roster, sides)
    known = roster.resolved(replace(league_game.result, sides=tuple(sides))).sides
    filled = tuple(
        replace(side, team=side.team or today.team, players=side.players or today.players)
        for side, today in zip(sides, known, strict=True)
    )
    return replace(league_game.with_result(sides=filled), side_identities=side_identities)


def _check_apart(roster: Roster, sides: list[SideResult]) -> None:
    seen: set[str] = set()
    for at, side in enumerate(sides):
        if not (side.team or side.players):
            detail = f"Side {at} needs a team or players."
            raise Refusal("side_not_named", detail, ("sides", at))
        team = roster.teams.survivors([side.team] if side.team else [])
        for key in (*team, *roster.players.survivors((*side.players, *side.lineup))):
            if key in seen:
                detail = f"{roster.name_of(key)} cannot be on two sides of one game."
                raise Refusal("listed_twice", detail, ("sides", at))
            seen.add(key)
