"""A server and an app on one database, which may send webhooks to the tests' own receiver."""

import pytest

from scorekeeper.app import create_app
from scorekeeper.config import Settings
from tests.support.client import Api
from tests.support.receiver import Receiver
from tests.support.server import Server


@pytest.fixture(scope="session")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def api(shared_url):
    settings = Settings(shared_url, rate_limit=0, request_log=False, webhook_hosts=("127.0.0.1",))
    app = create_app(settings)
    yield Api(app, checked=False)
    app.extensions["scorekeeper"].close()


@pytest.fixture(scope="session")
def server(shared_url, receiver):
    with Server(shared_url, workers=1, webhook_hosts=receiver.host) as server:
        yield server
        assert not server.errors()
