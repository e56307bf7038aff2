"""Clients generated from openapi.yaml pass their type checkers, play a game and run a night."""

import json
import shutil
import sys
from pathlib import Path

from scorekeeper.bundled import OPENAPI
from tests.release.running import run

HERE = Path(__file__).parent
# In every hand one side bids 7 and takes 8, and the other bids 5 and takes 5. The game is to 200.
PLAYED = {"winner": 0, "totals": [3 * 71, 3 * 50], "refusals": ["wrong_trick_total"] * 3}

# A game and its rematch. Then two teams check in, and the Aces win both games of a best of three.
NIGHT = {"followed": True, "games": 2, "present": 2, "clock": "running", "entrant": "Aces"}
NIGHT |= {"led_over": 2, "first": "Aces", "sent": 1}


def test_a_python_client(server, receiver, tmp_path):
    folder = shutil.copytree(HERE / "python", tmp_path / "client")
    python = (sys.executable, "-m")
    generate = ("openapi_python_client", "generate", "--fail-on-warning", "--config", "config.yaml")
    run(*python, *generate, "--path", OPENAPI, "--meta=none", "--output-path=spades", cwd=folder)
    run(*python, "mypy", "--strict", "play.py", "night.py", "spades", cwd=folder)
    assert json.loads(run(*python, "play", server.url, cwd=folder)) == PLAYED
    assert json.loads(run(*python, "night", server.url, receiver.url, cwd=folder)) == NIGHT


def test_a_typescript_client(server, receiver, tmp_path):
    folder = shutil.copytree(HERE / "typescript", tmp_path / "client")
    run("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", cwd=folder)
    run("npx", "--no", "--", "openapi-typescript", OPENAPI, "-o", "spades.d.ts", cwd=folder)
    strictly = ("--strict", "--module", "nodenext", "--target", "es2022")
    run("npx", "--no", "--", "tsc", *strictly, "play.ts", "night.ts", cwd=folder)
    assert json.loads(run("node", "play.js", server.url, cwd=folder)) == PLAYED
    assert json.loads(run("node", "night.js", server.url, receiver.url, cwd=folder)) == NIGHT
