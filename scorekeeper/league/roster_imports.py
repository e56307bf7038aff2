"""What an import does to a roster."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.roster import Roster
from scorekeeper.league.submissions import TeamLine
from scorekeeper.rules.refusal import Fault, Refusal


@contextmanager
def under(*parent: str | int) -> Iterator[None]:
    """Makes a refusal point into one line of an import, even if it pointed nowhere."""
    try:
        yield
    except Refusal as refusal:
        faults = refusal.faults or [Fault((), refusal.detail)]
        refusal.faults = [Fault((*parent, *path), detail) for path, detail in faults]
        raise


def enrol_lines(enrolment: Enrolment, teams: Iterable[TeamLine], players: Iterable[str]) -> None:
    """It only adds: a team keeps the players that its line leaves out."""
    for index, name in enumerate(players):
        with under("players", index):
            enrolment.player_named(name, ())
    for index, line in enumerate(teams):
        with under("teams", index):
            _enrol_team(enrolment, line)


def carry_over(before: Roster, draft: Enrolment, today: Enrolment) -> None:
    """Repeats a draft's changes on today's roster, which may have grown meanwhile."""
    for noun in ("player", "team"):
        register = today.roster.register(noun)
        if any(register.all[id] != was for id, was in before.register(noun).all.items()):
            detail = "The roster was changed during the import, so nothing was added. Try again."
            raise Refusal("league_busy", detail)
    for drafted, member in draft.changed.values():
        register = today.roster.register(drafted.noun)
        if member.id not in register.all:
            twin = register.named(member.name)
            member = replace(member, number=len(register.all) + 1, merged_into=twin and twin.id)
        today.put(register, member)


def _enrol_team(enrolment: Enrolment, line: TeamLine) -> None:
    roster = enrolment.roster
    ids = [enrolment.player_named(n, ("players", at)).id for at, n in enumerate(line.players)]
    if line.name:
        team = enrolment.team_named(line.name, ("name",))
        together = roster.players.survivors((*team.players, *ids))
        enrolment.amend(roster.teams, team, player_ids=together)
    elif not ids or roster.team_of(tuple(ids)) is None:
        enrolment.add_team(None, ids)
