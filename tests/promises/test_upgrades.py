"""What any release stored opens whole in this one. tests/released/ has a database from each."""

import gzip
import json

import pytest

from scorekeeper.service.verify import verify
from scorekeeper.store.backups import restore
from scorekeeper.store.connect import file_of, read_url
from scorekeeper.store.migrate import migrate
from scorekeeper.store.tables import games
from tests.support.client import Api, GameApi, ok, seats, totals
from tests.support.leagues import restored
from tests.support.server import ROOT

RELEASES = sorted(path.parent for path in ROOT.glob("tests/released/*/scores.db.gz"))
WORDING = {"text", "rules_summary", "tie_break", "title"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def kept(release):
    return json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))


@pytest.fixture
def upgraded(release, new_database, make_api, tmp_path):
    """Migrated in place on SQLite; restored on PostgreSQL."""
    url = new_database(migrated=False)
    file = file_of(read_url(url)) or tmp_path / "backup.db"
    file.write_bytes(gzip.decompress((release / "scores.db.gz").read_bytes()))
    if not file_of(read_url(url)):
        restore(file, read_url(url), lambda done, total: None)
    migrate(read_url(url))
    return make_api(url)


def as_known(now, then):
    """An answer without the fields that are newer, and in the words of its time."""
    if isinstance(now, dict) and isinstance(then, dict):
        shared = (name for name in now if name in then)
        return {n: then[n] if n in WORDING else as_known(now[n], then[n]) for n in shared}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_known, now, then))
    return now


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("from_the_logs", [False, True])
def test_every_token_gets_the_answer_that_it_got_then(upgraded, kept, from_the_logs):
    backend = upgraded.app.extensions["scorekeeper"]
    if from_the_logs:
        with backend.database.writing() as connection:
            connection.execute(games.update().values(cache_format=0, document=b"", state=b""))
    api = Api(upgraded.app, checked=False)
    for path, token, then in kept["answers"]:
        assert as_known(ok(api.get(path, token=token)), then) == then, path
    assert [finding for finding in verify(backend) if finding.fault] == []


def test_a_game_goes_on_and_can_be_undone_to_its_start(upgraded, kept):
    game = GameApi(upgraded, kept["live"])
    before = game.read()
    assert ok(game.put("/hands/1", seats("3 nil 3 5", "4 0 4 5"), key="first")) == before
    after = game.play(6, "4 3 3 3", "4 3 3 3")
    assert [new - old for new, old in zip(totals(after), totals(before), strict=True)] == [70, 60]
    while game.undo().status_code == 200:
        pass
    assert (game.read()["hands"], totals(game.read())) == ([], [37, 0])


def test_an_imported_row_is_still_known(upgraded, kept):
    path, token, sheet = kept["imported"].values()
    report = ok(upgraded.post(f"{path}/imports", data=sheet, token=token))
    assert (report["games_added"], report["games_skipped"]) == (0, 1)


def test_every_export_restores(api, kept):
    for export, records in kept["exports"]:
        assert restored(api, export).records() == records
