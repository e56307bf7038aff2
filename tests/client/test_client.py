"""The JavaScript client, under Node, against a real server."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scorekeeper import __version__
from tests.support.databases import POSTGRES
from tests.support.server import ROOT

PACKAGE = Path("scorekeeper/web/static/client")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("npm"), reason="the JavaScript client needs node and npm"),
    pytest.mark.skipif(bool(POSTGRES), reason="the JavaScript client is tested on SQLite only"),
]

# Each line that is marked must be an error, which it would not be if the types were `any`.
TYPED_USE = """
import { Client, type Game, Problem, type Session, score } from "scorekeeper-client";

const client = new Client({ storage: localStorage });
const session: Session = await client.start({ players: [{ name: "Ada" }] });
const game: Game = session.game;
const total: number = score({ players: [] }).sides[0].total + game.version;
session.clash?.settle({ tricks: "mine" });
session.watch((now) => now.game.next?.allowed_bids?.[0].min);
await session.bid(0, { bid: total }).catch((error) => error instanceof Problem && error.code);
// @ts-expect-error
session.bid(0, { bid: "3" });
// @ts-expect-error
session.game.sides[0].totl;
// @ts-expect-error
session.clash?.settle("theirs");
// @ts-expect-error
score({ players: 4 });
"""


def run(*command, cwd=ROOT, **variables):
    env = {**os.environ, **variables}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("file", sorted(p.name for p in Path(__file__).parent.glob("*.test.js")))
def test_under_node(file, server):
    printed = run("node", "--test-reporter=tap", f"tests/client/{file}", TEST_SERVER_URL=server.url)
    assert re.search(r"^# pass [1-9]", printed, re.MULTILINE)


def test_the_package_has_the_servers_version():
    assert json.loads((ROOT / PACKAGE / "package.json").read_text())["version"] == __version__


@pytest.mark.skipif(not (ROOT / "node_modules/typescript").exists(), reason="needs `npm ci`")
def test_packed_and_installed_it_has_types_and_runs_the_manuals_example(server, tmp_path):
    clone, app = tmp_path / "clone", tmp_path / "app"
    for folder in (PACKAGE, "scripts"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "package.json", clone)
    (clone / "node_modules").symlink_to(ROOT / "node_modules")
    run("npm", "pack", f"./{PACKAGE}", cwd=clone)
    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *clone.glob("*.tgz"), cwd=app)

    manual = (ROOT / "docs/javascript-client.md").read_text(encoding="utf-8")
    example, shown = re.search(r"```js\n(.*?)```\s+```text\n(.*?)```", manual, re.DOTALL).groups()
    assert len(example.splitlines()) <= 20
    (app / "game.mjs").write_text(example.replace("http://localhost:8000", server.url))
    assert run("node", "game.mjs", cwd=app) == shown

    (app / "use.ts").write_text(TYPED_USE)
    compiler = ROOT / "node_modules/.bin/tsc"
    options = ("--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext")
    run(compiler, *options, "use.ts", cwd=app)
