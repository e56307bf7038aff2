"""Changes to a roster, checked as they are made and remembered so that they can be saved."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from scorekeeper.game.text import read_name
from scorekeeper.league.roster import Member, Register, Roster
from scorekeeper.rules.refusal import Path, Refusal, check_range
from scorekeeper.rules.words import quoted

MOST_MEMBERS = 10_000  # players, and again teams
MOST_ON_A_TEAM = 20


class Enrolment:
    def __init__(self, roster: Roster, new_id: Callable[[str], str]) -> None:
        self.roster = roster
        self.changed: dict[str, tuple[Register, Member]] = {}
        self.identities_changed = False  # whom an id or a pair stands for
        self._new_id = new_id

    def add_player(self, name: str, at: Path = ("name",)) -> Member:
        players = self.roster.players
        return self._add(players, _free_name(players, name, at), ())

    def add_team(self, name: str | None, player_ids: Sequence[str] = ()) -> Member:
        players = self._team_players(player_ids)
        if name:
            return self._add(self.roster.teams, _free_name(self.roster.teams, name), players)
        _check_nameable(players)
        twins = (t for t in self.roster.teams.current() if not t.name and not t.retired)
        for twin in twins:
            if set(self.roster.players_of(twin.id)) == set(players):
                raise _taken(self.roster.teams, twin, self.roster.name_of(twin.id), ("player_ids",))
        return self._add(self.roster.teams, "", players)

    def player_named(self, name: str, at: Path) -> Member:
        """Whoever has that name, joining the league if nobody does."""
        return self.roster.players.named(read_name(name, at)) or self.add_player(name, at)

    def team_named(self, name: str, at: Path, players: Sequence[str] = ()) -> Member:
        name = read_name(name, at)
        return self.roster.teams.named(name) or self._add(self.roster.teams, name, tuple(players))

    def amend(
        self,
        register: Register,
        old: Member,
        name: str | None = None,
        retired: bool | None = None,
        player_ids: Sequence[str] | None = None,
    ) -> Member:
        new = old if retired is None else replace(old, retired=retired)
        if name == "" and register is self.roster.teams:
            new = replace(new, name="")
        elif name is not None and name != self.roster.name_of(old.id):
            new = replace(new, name=_free_name(register, name, owner=old.id))
        if player_ids is not None:
            new = replace(new, players=self._team_players(player_ids))
        if not new.name:
            _check_nameable(new.players)
        return old if new == old else self.put(register, new)

    def merge(self, register: Register, duplicate: Member, survivor: Member) -> None:
        if duplicate.id == survivor.id:
            detail = f"A {register.noun} cannot be merged into itself."
            raise Refusal("cannot_merge", detail, ("into",))
        self.put(register, replace(duplicate, merged_into=survivor.id))

    def unmerge(self, register: Register, duplicate: Member) -> Member:
        holder = register.holder(duplicate.name)
        if holder and holder.id != duplicate.id and not holder.merged_into:
            raise _taken(register, holder, holder.name)
        return self.put(register, replace(duplicate, merged_into=None))

    def put(self, register: Register, member: Member) -> Member:
        old = register.all.get(member.id, member)
        self.identities_changed |= bool(old.merged_into or member.merged_into or member.players)
        self.roster.put(register, member)
        self.changed[member.id] = (register, member)
        return member

    def _add(self, register: Register, name: str, players: tuple[str, ...]) -> Member:
        if len(register.all) >= MOST_MEMBERS:
            detail = f"A league can have at most {MOST_MEMBERS} {register.noun}s."
            raise Refusal("limit_reached", detail)
        return self.put(
            register, Member(self._new_id(register.noun), len(register.all) + 1, name, players)
        )

    def _team_players(self, ids: Sequence[str]) -> tuple[str, ...]:
        check_range("The number of a team's players", len(ids), 0, MOST_ON_A_TEAM, ("player_ids",))
        players: list[str] = []
        for position, player_id in enumerate(ids):
            player = self.roster.player(player_id, at := ("player_ids", position))
            if player.id in players:
                raise Refusal("listed_twice", f"{player.name} is listed twice.", at)
            players.append(player.id)
        return tuple(players)


def _free_name(register: Register, name: str, at: Path = ("name",), owner: str = "") -> str:
    name = read_name(name, at)
    holder = register.holder(name)
    if holder and holder.id != owner and not holder.merged_into:
        raise _taken(register, holder, holder.name, at)
    return name


def _taken(register: Register, holder: Member, name: str, *at: Path) -> Refusal:
    detail = f"This league already has a {register.noun} named {quoted(name)}."
    refusal = Refusal("name_taken", detail, *at)
    refusal.members[f"{register.noun}_id"] = holder.id
    return refusal


def _check_nameable(players: Sequence[str]) -> None:
    if not players:
        detail = "A team needs a name, or players to be named after."
        raise Refusal("invalid_text", detail, ("name",))
