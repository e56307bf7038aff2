import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("scorekeeper.rules.settlement, scorekeeper.game.document", {"flask", "sqlalchemy"}),
        # The gunicorn master: a driver loaded before gevent's patching would block its workers.
        ("scorekeeper.cli, scorekeeper.server.worker", {"flask", "sqlalchemy", "psycopg"}),
    ],
)
def test_what_an_import_must_not_load(module, absent):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert absent & set(loaded) == set()
