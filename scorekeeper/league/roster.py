"""A league's players and teams. A merge is a pointer: no result is ever rewritten for it."""

from collections.abc import Iterable
from copy import copy
from functools import cache, partial
from operator import attrgetter
from typing import Any, Generic, TypeVar
from unicodedata import category, normalize

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.ids import PlayerId, TeamId
from scorekeeper.common.json import Json
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import quoted
from scorekeeper.league.results import Result, SideResult, players_in
from scorekeeper.rules.variants import MAX_SIDE_SIZE

PAIR_SIZE = 2  # a team that lists more has substitutes, or plays in threes
Id = TypeVar("Id", bound=str)
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")


class Member(Struct, Generic[Id], frozen=True, omit_defaults=True, gc=False):
    """A player or a team. Stored: never rename or remove a field."""

    id: Id
    number: int  # in the order of joining
    name: str = ""  # empty: a team that is named after its players
    players: tuple[PlayerId, ...] = ()
    retired: bool = False
    merged_into: Id | None = None


Player = Member[PlayerId]
Team = Member[TeamId]
AnyMember = Member[Any]


def name_key(name: str) -> str:
    """Reduce a name to a key that ignores case, spacing and how its letters are encoded."""
    if not name.isascii():
        visible = "".join(c for c in normalize("NFKC", name) if category(c) != "Cf")
        name = visible.translate(_APOSTROPHES)
    return "".join(name.casefold().split())


def _index_names(members: Iterable[AnyMember]) -> dict[str, str]:
    names: dict[str, str] = {}
    for member in paced(members):
        _add_name(names, member)
    return names


def _add_name(names: dict[str, str], member: AnyMember) -> None:
    """Index a name. A merged duplicate's leads to the survivor, unless someone else now has it."""
    key = name_key(member.name)
    if key and not (member.merged_into and key in names):
        names[key] = member.id


class Register(Generic[Id]):
    """The players, or the teams."""

    def __init__(self, noun: str, members: Iterable[Member[Id]] = ()) -> None:
        self.noun = noun
        in_order = sorted(members, key=attrgetter("number"))
        self.all: dict[str, Member[Id]] = {member.id: member for member in in_order}
        # Most requests look up no name, so the index is made on first use, once for all copies.
        self._first_names = cache(partial(_index_names, in_order))
        self._changed_names: dict[str, str] | None = None

    def copy(self) -> "Register[Id]":
        new = copy(self)
        new.all = dict(self.all)
        new._changed_names = None if self._changed_names is None else dict(self._changed_names)
        return new

    @property
    def _named(self) -> dict[str, str]:
        return self._first_names() if self._changed_names is None else self._changed_names

    def put(self, member: Member[Id]) -> None:
        old, self.all[member.id] = self.all.get(member.id), member
        if old and old.name == member.name and not old.merged_into:
            return  # it still holds its name
        if self._changed_names is None:
            self._changed_names = dict(self._first_names())
        names = self._changed_names
        if old and names.get(name_key(old.name)) == old.id:
            del names[name_key(old.name)]
        _add_name(names, member)

    def next_number(self) -> int:
        """Return the number for a newcomer. Deleted members leave gaps."""
        return next((member.number for member in reversed(self.all.values())), 0) + 1

    def current(self) -> list[Member[Id]]:
        return [member for member in self.all.values() if not member.merged_into]

    def survivor(self, member_id: Id) -> Member[Id]:
        member = self.all[member_id]
        while member.merged_into:
            member = self.all[member.merged_into]
        return member

    def survivors(self, ids: Iterable[Id]) -> tuple[Id, ...]:
        return tuple(dict.fromkeys([self.survivor(member_id).id for member_id in ids]))

    def find(self, member_id: Id, *at: Path) -> Member[Id]:
        """Look up a member by id. An unknown one is a fault of the body `at`, or else not found."""
        if member_id not in self.all:
            detail = f"This league has no {self.noun} with the id {quoted(member_id)}."
            raise Refusal("not_on_roster" if at else "not_found", detail, *at)
        return self.survivor(member_id)

    def holder(self, name: str) -> Member[Id] | None:
        return self.all.get(self._named.get(name_key(name), ""))

    def named(self, name: str) -> Member[Id] | None:
        holder = self.holder(name)
        return holder and self.survivor(holder.id)


class _Links:
    """What follows from the merges and the teams' players, once it has been asked for.

    Copies of a roster share it until one of them changes a team's players or a merge.
    """

    identities: object = None
    teams_of: dict[str, list[TeamId]] | None = None


class Roster:
    def __init__(self, players: Iterable[Player] = (), teams: Iterable[Team] = ()) -> None:
        self.players = Register("player", players)
        self.teams = Register("team", teams)
        self._links = _Links()

    @property
    def size(self) -> int:
        return len(self.players.all) + len(self.teams.all)

    def copy(self) -> "Roster":
        """Return a roster that can be changed without changing this one."""
        new = copy(self)
        new.players, new.teams = self.players.copy(), self.teams.copy()
        return new

    def put(self, register: Register[Id], member: Member[Id]) -> None:
        """Add a member, or replace the one that has its id."""
        old = register.all.get(member.id, member)
        if affects_results(member) or affects_results(old):
            self._links = _Links()
        register.put(member)

    def register(self, noun: str) -> Register[Any]:
        return self.players if noun == self.players.noun else self.teams

    def player(self, player_id: PlayerId, *at: Path) -> Player:
        return self.players.find(player_id, *at)

    def team(self, team_id: TeamId, *at: Path) -> Team:
        return self.teams.find(team_id, *at)

    def players_of(self, key: str) -> tuple[PlayerId, ...]:
        """List the players of a team, or of people who play together without one."""
        team = self.teams.all.get(key)
        return self.players.survivors(team.players) if team else players_in(key)

    def name_of(self, key: str) -> str:
        member = self.players.all.get(key) or self.teams.all.get(key)
        if member and member.name:
            return member.name
        names = [self.players.all[player].name for player in self.players_of(key)]
        return " & ".join(sorted(names, key=str.casefold))

    def label(self, key: str, name: str = "") -> Json:
        """Name a player, a team, or partners without a team, as the API shows them."""
        name = name or self.name_of(key)
        if key in self.players.all:
            return {"player_id": key, "name": name}
        view = {"player_ids": self.players_of(key), "name": name}
        return {"team_id": key, **view} if key in self.teams.all else view

    def pair_named(self, name: str) -> tuple[PlayerId, ...]:
        """Return the two or three players whom a name such as "Ada & Cy" shows, if it does."""
        for names in (name.split("&", 1), name.split("&", MAX_SIDE_SIZE - 1)):
            found = [player.id for player in map(self.players.named, names) if player]
            if len(set(found)) == len(names) > 1:
                return tuple(found)
        return ()

    def lineup_of(self, team_id: TeamId, size: int = PAIR_SIZE) -> tuple[PlayerId, ...]:
        """Return who plays for a team when a game does not say: nobody, if it has a choice."""
        players = self.players_of(team_id)
        return players if len(players) <= size else ()

    def team_of(self, players: tuple[PlayerId, ...]) -> TeamId | None:
        """Return the team that lists these partners, or that is this one player alone."""
        for team in self._listing(players[0]):
            lists_all = all(player in team.players for player in players[1:])
            if lists_all and (len(players) > 1 or len(team.players) == 1):
                return self.teams.survivor(team.id).id
        return None

    def resolved(self, result: Result) -> Result:
        """Return the result in terms of today's roster."""
        taken = {self.teams.survivor(side.team).id for side in result.sides if side.team}
        seen = {p for side in result.sides for p in self.players.survivors(side.players)}
        return replace(result, sides=tuple([self._side(s, taken, seen) for s in result.sides]))

    def identities(self) -> object:
        """Return all that `resolved` depends on. While it is equal, results resolve as before."""
        if self._links.identities is None:
            members: list[AnyMember] = [*self.players.all.values(), *self.teams.all.values()]
            self._links.identities = {
                m.id: (m.players, m.merged_into, m.retired) for m in members if affects_results(m)
            }
        return self._links.identities

    def _side(self, side: SideResult, taken: set[TeamId], seen: set[PlayerId]) -> SideResult:
        """Fill in a side's team or players, without putting anyone on two sides of the game."""
        players, lineup = self.players.survivors(side.players), self.players.survivors(side.lineup)
        team: TeamId | None
        if side.team:
            team = self.teams.survivor(side.team).id
            # A merged duplicate's games stay with the pair that it listed.
            listed = () if players else self.lineup_of(side.team) or self.lineup_of(team)
            if listed and seen.isdisjoint(listed):
                players = listed
                seen.update(listed)
        elif (team := self.team_of(lineup or players)) in taken:
            team = None
        elif team:
            taken.add(team)
        return SideResult(team, players, side.total, side.place, side.forfeited, lineup)

    def _listing(self, player: PlayerId) -> list[Team]:
        """List a player's teams: active, retired, then merged; the smallest and oldest first."""
        if self._links.teams_of is None:
            self._links.teams_of = self._index_teams()
        listing = map(self.teams.all.__getitem__, self._links.teams_of.get(player, ()))
        teams = [replace(team, players=self.players_of(team.id)) for team in listing]
        return sorted(
            teams, key=lambda t: (bool(t.merged_into), t.retired, len(t.players), t.number)
        )

    def _index_teams(self) -> dict[str, list[TeamId]]:
        """Return the teams that list each player, or a duplicate that was merged into them."""
        teams_of: dict[str, list[TeamId]] = {}
        for team in self.teams.all.values():
            for listed in team.players:
                teams_of.setdefault(listed, []).append(team.id)
        for duplicate in [each.id for each in self.players.all.values() if each.merged_into]:
            survivor = self.players.survivor(duplicate).id
            teams_of.setdefault(survivor, []).extend(teams_of.pop(duplicate, ()))
        return teams_of


def affects_results(member: AnyMember) -> bool:
    """Say whether a member can change whom a result counts for: it lists players, or was merged."""
    return bool(member.players or member.merged_into)
