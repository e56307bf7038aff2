import gc
import os
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from scorekeeper.app import create_app
from scorekeeper.cli import main
from scorekeeper.config import Settings
from scorekeeper.store.connect import read_url
from scorekeeper.store.migrate import migrate

pytest.register_assert_rewrite("tests.support")

from tests.support.client import Api  # noqa: E402
from tests.support.databases import empty_database  # noqa: E402
from tests.support.server import Server  # noqa: E402

DATABASE_FIXTURES = {"shared_url", "new_database", "cluster"}
# The tests in these folders start processes of their own.
SLOW_FOLDERS = {"browser", "cli", "hosting", "promises", "release"}


def pytest_configure():
    gc.set_threshold(20_000)  # the default would spend much of a run on collecting


def pytest_xdist_auto_num_workers(config):
    """A process for each core, and one more to fill the slow tests' waits for a server."""
    return min((os.cpu_count() or 1) + ("not slow" not in config.option.markexpr), 8)


def pytest_itemcollected(item):
    """Marks a test by what it uses, so that a new one lands in the right runs by itself."""
    fixtures, folders = set(item.fixturenames), set(item.nodeid.split("::")[0].split("/"))
    browser = "browser" in fixtures | folders
    marks = {
        "database": fixtures & DATABASE_FIXTURES and not item.get_closest_marker("above_store"),
        "browser": browser,
        "slow": browser or "server" in fixtures or folders & SLOW_FOLDERS,
    }
    for name, applies in marks.items():
        if applies:
            item.add_marker(name)


def pytest_collection_finish():
    """Spares the garbage collector from walking every module and test again and again."""
    gc.collect()
    gc.freeze()


def _api(database_url, **settings):
    settings = {"rate_limit": 0, "request_log": False, **settings}
    return Api(create_app(Settings(database_url, **settings)))


@pytest.fixture(scope="session")
def shared_url(tmp_path_factory):
    """One migrated database for most tests: games do not see one another."""
    with empty_database(tmp_path_factory.mktemp("database")) as url:
        migrate(read_url(url))
        yield url


@pytest.fixture(scope="session")
def api(shared_url):
    api = _api(shared_url)
    yield api
    api.app.extensions["scorekeeper"].close()


@pytest.fixture(scope="session")
def backend(api):
    return api.app.extensions["scorekeeper"]


@pytest.fixture
def game(api):
    return api.game()


@pytest.fixture(scope="session")
def server(shared_url):
    """A real server with two workers, on the same database as `api`."""
    with Server(shared_url) as server:
        yield server
        assert not server.errors(), "\n".join(["The server logged:", *server.errors()])


@pytest.fixture
def new_database(tmp_path):
    """Makes databases of the test's own, and returns their URLs."""
    with ExitStack() as stack:

        def make(migrated=True):
            url = stack.enter_context(empty_database(tmp_path))
            if migrated:
                migrate(read_url(url))
            return url

        yield make


@pytest.fixture
def make_api(shared_url, new_database):
    """An app with other settings, or on another database."""
    made = []

    def make(database_url=shared_url, **settings):
        made.append(_api(database_url, **settings))
        return made[-1]

    yield make
    for api in made:
        api.app.extensions["scorekeeper"].close()


@pytest.fixture
def command():
    """Runs `scorekeeper` on a database. It must succeed, or with `fails` end in a plain message."""

    def run(url, *arguments, fails=False, **environment):
        environment["SCOREKEEPER_DATABASE_URL"] = url
        result = CliRunner().invoke(
            main, [*map(str, arguments)], env=environment, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run
