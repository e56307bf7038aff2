from itertools import count

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.requests import TeamLine
from scorekeeper.league.roster import Member, Roster
from scorekeeper.league.roster_editor import (
    MAX_MEMBERS,
    RosterEditor,
    add_roster_lines,
    apply_draft,
)

IDS = count()


def roster_editor(players=(), teams=()):
    return RosterEditor(Roster(players, teams), lambda noun: f"{noun}{next(IDS)}")


def copy_of(original):
    return roster_editor(original.roster.players.all.values(), original.roster.teams.all.values())


def teams(of):
    roster = of.roster
    return {
        roster.name_of(team.id): [*map(roster.name_of, roster.players_of(team.id))]
        for team in roster.teams.current()
    }


def test_a_roster_has_a_limit():
    full = roster_editor(Member(f"p{n}", n, f"Player {n}") for n in range(1, MAX_MEMBERS + 1))
    with pytest.raises(Refusal, match="at most 10000 players"):
        full.add_player("One more")


def test_an_imported_roster_only_adds():
    league = roster_editor()
    lines = [TeamLine("Aces", ("Ada", "Cy")), TeamLine("", ("Ben", "Di"))]
    add_roster_lines(league, lines, ["Flo"])
    add_roster_lines(
        league, [TeamLine("aces", ("Eve", "ada")), TeamLine("", ("Di", "Ben"))], ["flo"]
    )
    assert teams(league) == {"Aces": ["Ada", "Cy", "Eve"], "Ben & Di": ["Ben", "Di"]}
    assert len(league.roster.players.all) == 6


def test_a_refusal_points_at_its_line_of_the_roster():
    with pytest.raises(Refusal) as caught:
        add_roster_lines(roster_editor(), [TeamLine("Aces"), TeamLine("Kings", ("Ben", " "))], [])
    assert caught.value.faults[0].path == ("teams", 1, "players", 1)


def test_someone_who_joined_during_an_import_is_not_added_twice():
    before = roster_editor()
    before.add_team("Aces")
    draft, today = copy_of(before), copy_of(before)
    add_roster_lines(draft, [TeamLine("Aces", ("Ada", "Cy"))], [])
    today.add_player("ADA")
    apply_draft(before.roster, draft, today)
    assert teams(today) == {"Aces": ["ADA", "Cy"]}
    assert [player.name for player in today.roster.players.current()] == ["ADA", "Cy"]


def test_an_import_gives_way_to_a_rename_made_meanwhile():
    before = roster_editor()
    ada = before.add_player("Ada")
    draft, today = copy_of(before), copy_of(before)
    today.amend(today.roster.players, ada, name="Zoe")
    with pytest.raises(Refusal, match="changed during the import"):
        apply_draft(before.roster, draft, today)


def test_partners_are_the_team_that_lists_them_both():
    players = [Member(name, number, name) for number, name in enumerate("abc", 1)]
    listed = [Member("A", 4, "A", players=("a", "b")), Member("B", 5, "B", players=("a", "c"))]
    roster = Roster(players, listed)
    assert [roster.team_of(tuple(who)) for who in ("ab", "ac", "bc", "a")] == ["A", "B", None, None]


def test_a_copy_of_a_roster_changes_alone():
    first = Roster([Member("A", 1, "Ada"), Member("B", 2, "Ben")])
    assert first.team_of(("A", "B")) is None
    second = first.copy()
    second.put(second.teams, Member("T", 1, "Aces", ("A", "B")))
    third = second.copy()
    third.put(third.teams, Member("T", 1, "Kings", ("A",)))
    assert [each.team_of(("A", "B")) for each in (first, second, third)] == [None, "T", None]
    assert [bool(each.teams.named("aces")) for each in (first, second, third)] == [
        False,
        True,
        False,
    ]
