"""Seasons in a backup, and under `verify`."""

import pytest
from sqlalchemy import text

from tests.support.client import ok
from tests.support.leagues import LeagueApi
from tests.support.seasons import SeasonApi, busy_season, whole_of


def test_a_backup_keeps_seasons_and_their_tokens(command, new_database, make_api, tmp_path):
    source, target, file = new_database(), new_database(migrated=False), tmp_path / "backup.db"
    season = busy_season(make_api(source))
    command(source, "backup", file)
    command(target, "restore", file)
    api, table = make_api(target), season.table("T3 T4")
    assert whole_of(SeasonApi(LeagueApi(api, season.league.created), season.created)) == whole_of(
        season
    )
    ok(api.get(table.path, token=table.token))
    command(target, "verify")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seasons SET season = replace(season, '[100,-40]', '[100,-41]')",
        """UPDATE league_games SET entry = replace(entry, '"disputed":true', '"disputed":false')""",
    ],
)
def test_verify_finds_a_season_at_odds_with_its_games_and_mends_it(
    command, new_database, make_api, damage
):
    api = make_api(url := new_database())
    season = busy_season(api)

    def shown():
        return [fixture["sides"] for fixture in season.fixtures()], season.league.records()

    before = shown()
    with api.app.extensions["scorekeeper"].database.writing() as connection:
        connection.execute(text(damage.replace(":", r"\:")))
    assert f"its season {season.id} is not what its games give" in command(
        url, "verify", fails=True
    )
    command(url, "verify", "--repair")
    command(url, "verify")
    assert shown() == before
