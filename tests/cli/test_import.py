import pytest

from tests.sheets.files import CLEAN, HEADER
from tests.support.leagues import LeagueApi


@pytest.fixture
def league(api):
    return LeagueApi(api)


@pytest.fixture
def run(command, shared_url, league, tmp_path):
    def run(text, *options, league_id=league.id, **more):
        (file := tmp_path / "games.csv").write_text(text, encoding="utf-8")
        return command(shared_url, "import", league_id, file, *options, **more)

    return run


def test_a_file_is_previewed_then_imported_once(run, league):
    preview = run(CLEAN, "--dry-run")
    assert 'Column D "Score 1": side 1 score' in preview
    assert "Row 2: 2025-03-04 Café 520, Jokers -140" in preview
    assert ("Would add 2 games" in preview, league.games()) == (True, [])
    assert "Added 2 games, 0 players and 3 teams; 0 games already there." in run(CLEAN)
    assert "Added 0 games, 0 players and 0 teams; 2 games already there." in run(CLEAN)
    assert league.records() == ["Café 2-0", "Zoë 0-1", "Jokers 0-1"]


def test_advice_names_the_commands_options(run):
    file = HEADER + "3/4/2025,A,B,1,0"
    assert "--date-order=dmy or --date-order=mdy" in run(file, fails=True)
    assert "--forfeit-score=1-0. (1 row: 2)" in run(file, "--date-order=dmy", "--dry-run")


def test_every_bad_row_is_listed(run):
    said = run(HEADER + ",A,B,x,0\n,A,,5,0", fails=True)
    assert all(part in said for part in ("Row 2, column D", "Row 3, column C", "Nothing was"))


def test_an_unknown_league_is_named(run):
    assert 'No league here has the id "l_x"' in run(CLEAN, league_id="l_x", fails=True)
