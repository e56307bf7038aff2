import pytest

from tests.sheets.files import Read
from tests.support.sheet import refused


def roster(file):
    sheet = Read(file).sheet
    return sheet.players, {team.name: team.players for team in sheet.teams}


@pytest.mark.parametrize(
    "file",
    [
        "Player,Team\nAda L,Aces\nCy B,ACES \nada  l,aces",
        "Team name;Name;E-mail\nAces;Ada L;a@example.org\nAces;Cy B;",
        "First name,Last name,Team\nAda,L,Aces\nCy,B,Aces",
        "Team,Player 1,Player 2,Player 3\nAces,Ada L,Cy B,",
        "Name,Player 1,Player 2\nAces,Ada L,Cy B",
        "Team,Captain,Partner\nAces,Ada L,Cy B",
        'Team,Players\nAces,"Ada L, Cy B"',
        "Spring roster\n\nTeam,Members\nAces,Ada L & Cy B\nTotal,2",
    ],
)
def test_a_roster_is_one_row_a_player_or_one_row_a_team(file):
    assert roster(file) == (["Ada L", "Cy B"], {"Aces": ("Ada L", "Cy B")})


def test_a_roster_may_be_a_single_column():
    assert roster('Name\nAda\n"Lovelace, Ada"') == (["Ada", "Lovelace, Ada"], {})
    assert roster("Teams\nAces\nSalt & Pepper") == ([], {"Aces": (), "Salt & Pepper": ()})


def test_a_bad_name_is_refused_at_its_cell():
    with refused("invalid_row", "control character", at="rows/3/B"):
        Read("Team,Players\nAces,Ada\nKings,Ben & \x1bDi")


def test_standings_give_their_names_and_say_that_they_give_no_more():
    read = Read("Rank,Team,Wins,Points for,Points against\n1,Aces,3,1500,900")
    assert [team.name for team in read.sheet.teams] == ["Aces"]
    assert "standings_read_as_roster" in read.warnings
