import pytest

from scorekeeper.store.connect import read_url
from scorekeeper.store.migrate import migrate
from tests.support.databases import POSTGRES
from tests.support.postgres import Cluster, programs


@pytest.fixture
def cluster():
    """A migrated PostgreSQL that the test may stop."""
    if not POSTGRES:
        pytest.skip("is about PostgreSQL, and TEST_POSTGRES_URL is not set")
    if programs() is None:
        pytest.skip("starts a PostgreSQL of its own, and initdb is not installed")
    with Cluster() as cluster:
        migrate(read_url(cluster.url))
        yield cluster
