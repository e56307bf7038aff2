"""Installed away from the checkout, from a wheel or from git, it serves and scores."""

import sys
import zipfile

from tests.release.running import run
from tests.support.client import ok, players, seats, totals
from tests.support.server import ROOT, Server


def build_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def check_files(wheel):
    tracked = run("git", "-C", ROOT, "ls-files", "scorekeeper", "migrations", "openapi.yaml")
    wanted = {f"scorekeeper/{name.removeprefix('scorekeeper/')}" for name in tracked.splitlines()}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


def check_serves_and_scores(venv, database):
    isolated = (venv / "bin/python", "-I", venv / "bin/scorekeeper")  # blind to PYTHONPATH
    with Server(f"sqlite:///{database}", workers=1, command=isolated) as server:
        game = ok(server.send("POST", "/v1/games", {"players": players()}), 201)
        path, hand = f"/v1/games/{game['id']}/hands/1", seats("3 nil 3 5", "4 0 4 5")
        assert totals(ok(server.send("PUT", path, hand, game["tokens"]["score"]))) == [62, 150]
        assert "\nopenapi: 3.1.0\n" in server.send("GET", "/openapi.yaml").text
        assert [server.send("GET", page).status_code for page in ("/", "/docs")] == [200, 200]


def test_an_installation_from_a_wheel_or_from_git_serves_and_scores(tmp_path, monkeypatch):
    check_files(wheel := build_wheel(tmp_path))
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin/python")
    monkeypatch.chdir(tmp_path)
    # The two share their dependencies, which take most of the time to install.
    for source, package in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
        run(*pip, "install", "--no-compile", "-c", ROOT / "requirements/run.txt", package)
        check_serves_and_scores(venv, tmp_path / f"{source}.db")
        run(*pip, "uninstall", "--yes", "scorekeeper")
