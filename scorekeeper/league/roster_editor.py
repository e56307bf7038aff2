"""Edits a roster, by hand or from an import, and remembers the changes so they can be saved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Fault, Path, Refusal, check_range
from scorekeeper.common.text import MAX_NAME_LENGTH, read_name
from scorekeeper.common.words import quoted
from scorekeeper.league.requests import TeamLine
from scorekeeper.league.roster import Id, Member, Player, Register, Roster, Team, affects_results

MAX_MEMBERS = 10_000  # players, and again teams
MAX_ON_A_TEAM = 20


class RosterEditor:
    def __init__(self, roster: Roster, new_id: Callable[[str], Any]) -> None:
        self.roster = roster
        self.changed: dict[str, tuple[Register[Any], Member[Any]]] = {}
        self.identities_changed = False  # whom an id or a pair stands for
        self._new_id = new_id

    def add_player(self, name: str, at: Path = ("name",)) -> Player:
        players = self.roster.players
        return self._add(players, _free_name(players, name, at), ())

    def add_team(self, name: str | None, player_ids: Sequence[PlayerId] = ()) -> Team:
        players = self._team_players(player_ids)
        if name:
            return self._add(self.roster.teams, _free_name(self.roster.teams, name), players)
        _check_nameable(players)
        twins = (t for t in self.roster.teams.current() if not t.name and not t.retired)
        for twin in twins:
            if set(self.roster.players_of(twin.id)) == set(players):
                raise _taken(self.roster.teams, twin, self.roster.name_of(twin.id), ("player_ids",))
        return self._add(self.roster.teams, "", players)

    def player_named(self, name: str, at: Path) -> Player:
        """Find the player with that name, or add one."""
        return self.roster.players.named(read_name(name, at)) or self.add_player(name, at)

    def team_named(self, name: str, at: Path, players: Sequence[PlayerId] = ()) -> Team:
        name = read_name(name, at)
        return self.roster.teams.named(name) or self._add(self.roster.teams, name, tuple(players))

    def amend(
        self,
        register: Register[Id],
        old: Member[Id],
        name: str | None = None,
        retired: bool | None = None,
        player_ids: Sequence[PlayerId] | None = None,
    ) -> Member[Id]:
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

    def merge(self, register: Register[Id], duplicate: Member[Id], survivor: Member[Id]) -> None:
        if duplicate.id == survivor.id:
            detail = f"A {register.noun} cannot be merged into itself."
            raise Refusal("cannot_merge", detail, ("into",))
        self.put(register, replace(duplicate, merged_into=survivor.id))

    def unmerge(self, register: Register[Id], duplicate: Member[Id]) -> Member[Id]:
        holder = register.holder(duplicate.name)
        if holder and holder.id != duplicate.id and not holder.merged_into:
            raise _taken(register, holder, holder.name)
        return self.put(register, replace(duplicate, merged_into=None))

    def put(self, register: Register[Id], member: Member[Id]) -> Member[Id]:
        old = register.all.get(member.id, member)
        self.identities_changed |= affects_results(old) or affects_results(member)
        self.roster.put(register, member)
        self.changed[member.id] = (register, member)
        return member

    def _add(self, register: Register[Id], name: str, players: tuple[PlayerId, ...]) -> Member[Id]:
        if len(register.all) >= MAX_MEMBERS:
            detail = f"A league can have at most {MAX_MEMBERS} {register.noun}s."
            raise Refusal("limit_reached", detail)
        return self.put(
            register, Member(self._new_id(register.noun), register.next_number(), name, players)
        )

    def _team_players(self, ids: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
        check_range("The number of a team's players", len(ids), 0, MAX_ON_A_TEAM, ("player_ids",))
        players: list[PlayerId] = []
        for position, player_id in enumerate(ids):
            player = self.roster.player(player_id, at := ("player_ids", position))
            if player.id in players:
                raise Refusal("listed_twice", f"{player.name} is listed twice.", at)
            players.append(player.id)
        return tuple(players)


def _free_name(register: Register[Id], name: str, at: Path = ("name",), owner: str = "") -> str:
    name = read_name(name, at)
    holder = register.holder(name)
    if holder and holder.id != owner and not holder.merged_into:
        raise _taken(register, holder, holder.name, at)
    return name


def _taken(register: Register[Id], holder: Member[Id], name: str, *at: Path) -> Refusal:
    detail = f"This league already has a {register.noun} named {quoted(name)}."
    refusal = Refusal("name_taken", detail, *at)
    refusal.members[f"{register.noun}_id"] = holder.id
    return refusal


def _check_nameable(players: Sequence[str]) -> None:
    if not players:
        detail = "A team needs a name, or players to be named after."
        raise Refusal("invalid_text", detail, ("name",))


@contextmanager
def refusals_under(*parent: str | int) -> Iterator[None]:
    """Make a refusal point into one line of an import, even if it pointed nowhere."""
    try:
        yield
    except Refusal as refusal:
        faults = refusal.faults or [Fault((), refusal.detail)]
        refusal.faults = [Fault((*parent, *path), detail) for path, detail in faults]
        raise


def add_roster_lines(
    roster_editor: RosterEditor, teams: Iterable[TeamLine], players: Iterable[str]
) -> None:
    """Add an import's teams and players. A team keeps the players that its line leaves out."""
    for index, name in enumerate(players):
        with refusals_under("players", index):
            roster_editor.player_named(name, ())
    for index, line in enumerate(teams):
        with refusals_under("teams", index):
            _add_team_line(roster_editor, line)


def apply_draft(before: Roster, draft: RosterEditor, today: RosterEditor) -> None:
    """Repeat a draft's changes on today's roster, which may have grown meanwhile."""
    for noun in ("player", "team"):
        register = today.roster.register(noun)
        if any(register.all.get(id) != was for id, was in before.register(noun).all.items()):
            detail = "The roster was changed during the import, so nothing was added. Try again."
            raise Refusal("league_busy", detail)
    for drafted, member in paced(draft.changed.values()):
        register = today.roster.register(drafted.noun)
        if member.id not in register.all:
            twin = register.named(member.name)
            survivor = member.merged_into or (twin and twin.id)
            member = replace(member, number=register.next_number(), merged_into=survivor)
        today.put(register, member)


def _add_team_line(roster_editor: RosterEditor, line: TeamLine) -> None:
    roster = roster_editor.roster
    ids = [roster_editor.player_named(n, ("players", at)).id for at, n in enumerate(line.players)]
    if line.name:
        team = roster_editor.team_named(line.name, ("name",))
        together = roster.players.survivors((*team.players, *ids))
        roster_editor.amend(roster.teams, team, player_ids=together)
        if line.code:
            _give_code(roster_editor, team, line.code)
    elif not ids or roster.team_of(tuple(ids)) is None:
        roster_editor.add_team(None, ids)


def _give_code(roster_editor: RosterEditor, team: Team, code: str) -> None:
    """Make a code lead to the team, as the name of a duplicate that was merged into it does.

    Results that came before the roster have made a team of the code, and now become this one's.
    """
    teams = roster_editor.roster.teams
    holder = teams.holder(code)
    if holder and teams.survivor(holder.id).id == team.id:
        return
    if holder and holder.merged_into:
        # It was another team's code. That team keeps the games that were played under it.
        old_name = f"{code} ({roster_editor.roster.name_of(teams.survivor(holder.id).id)})"
        roster_editor.put(teams, replace(holder, name=old_name[:MAX_NAME_LENGTH]))
    duplicate = roster_editor.team_named(code, ("code",))
    if duplicate.players and set(duplicate.players).isdisjoint(teams.all[team.id].players):
        raise _taken(teams, duplicate, code, ("code",))
    roster_editor.merge(teams, duplicate, team)
