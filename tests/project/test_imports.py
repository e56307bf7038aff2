import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("scorekeeper.rules.settlement, scorekeeper.game.views", {"flask", "sqlalchemy"}),
        # The gunicorn master: a driver loaded before gevent's patching would block its workers.
        ("scorekeeper.cli, scorekeeper.server.worker", {"flask", "sqlalchemy", "psycopg"}),
    ],
)
def test_what_an_import_must_not_load(module, absent):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert absent & set(loaded) == set()


def test_no_modules_import_each_other_even_for_their_types():
    graph = grimp.build_graph("scorekeeper", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
