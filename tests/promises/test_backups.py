"""The operator's commands, beside a server under load."""

from tests.promises.hall import Hall
from tests.support.client import GameApi, totals
from tests.support.phones import verified
from tests.support.server import Server, run_command


def test_a_backup_under_load_refuses_no_write_and_has_all_that_came_before_it(
    new_database, make_api, tmp_path
):
    url, restored, hall = new_database(), new_database(migrated=False), Hall(4)
    with Server(url, workers=1, rate_limit="off") as server:
        with hall.playing(server):
            hall.wait_for("acknowledged", 10)
        promised = {game: n for table in hall.tables for game, n in table.hands_by_game().items()}
        with hall.playing(server, pause=0.02):
            assert run_command(url, "backup", tmp_path / "saved.db").returncode == 0
            verified(url)
            hall.wait_for("acknowledged")
    assert hall.total("turned_away") == 0
    assert run_command(restored, "restore", tmp_path / "saved.db").returncode == 0
    verified(restored)
    api = make_api(restored)
    for played, hands in promised.items():
        game = GameApi(api, played.created).read()
        kept = len(game["hands"])
        assert (kept >= hands, totals(game)) == (True, [70 * kept, 60 * kept])
