import subprocess
import sys

import pytest

from scorekeeper.config import SetupError, misspelt, read_settings
from scorekeeper.server.master import gunicorn_options
from scorekeeper.store.connect import location, read_url
from tests.support.client import players
from tests.support.ports import lasting_port
from tests.support.server import COMMAND, ROOT, Server, run_command, until


def test_serve_migrates_says_where_it_is_and_keeps_games_across_a_restart(new_database):
    url = new_database(migrated=False)
    with Server(url, workers=1) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert f"Data: {location(read_url(url))}" in server.output
        game = server.send("POST", "/v1/games", {"players": players()}).json
    with Server(url, workers=1) as server:
        token = game.pop("tokens")["watch"]
        assert server.send("GET", f"/v1/games/{game['id']}", token=token).json == game


def test_a_port_in_use_is_not_shared_silently(server):
    second = run_command(server.database_url, "serve", "--port", server.port)
    assert (second.returncode, "already in use" in second.stderr) == (1, True)


def test_serve_ends_with_the_cause_if_the_database_cannot_be_used(tmp_path):
    (tmp_path / "notes.db").write_text("not a database at all, " * 99)
    failed = run_command(f"sqlite:///{tmp_path}/notes.db", "serve", "--port", 0)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "not a database" in failed.stderr


def test_neither_the_app_nor_a_driver_is_loaded_before_gevent_has_patched():
    modules = "scorekeeper.cli, scorekeeper.server.master, scorekeeper.server.worker"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"psycopg", "sqlalchemy", "flask"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RATE_LIMIT", "lots"),
        ("SECRET", "short"),
        ("CREATE_KEY", "pâté"),
        ("METRICS", "2"),
        ("CORS_ORIGINS", "example.org"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SetupError, match=f"SCOREKEEPER_{name} must"):
        read_settings({f"SCOREKEEPER_{name}": value})


def test_our_own_variable_outranks_database_url_and_off_lifts_the_rate_limit():
    environ = {"DATABASE_URL": "sqlite:///a.db", "SCOREKEEPER_RATE_LIMIT": "off"}
    assert (read_settings(environ).database_url, read_settings(environ).rate_limit) == (
        "sqlite:///a.db",
        0,
    )
    assert (
        read_settings({**environ, "SCOREKEEPER_DATABASE_URL": "sqlite:///b.db"}).database_url
        == "sqlite:///b.db"
    )


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_postgresql_is_chosen_by_the_url_and_its_password_never_shown(scheme):
    url = read_url(f"{scheme}://ada:hunter2@db/scores?password=hunter2")
    assert location(url) == "postgresql://ada:***@db/scores"


@pytest.mark.parametrize(
    "url",
    ["scores.db", "mysql://db/scores", "sqlite://", "sqlite://data/a.db", "sqlite:///:memory:"],
)
def test_an_unusable_url_is_refused_with_the_forms_that_work(url):
    with pytest.raises(SetupError, match="Write sqlite:///PATH"):
        read_url(url)


def test_a_bare_at_sign_in_a_password_is_refused_without_showing_any_of_it():
    with pytest.raises(SetupError, match="%40") as refusal:
        read_url("postgresql://ada:hun@ter2@db/scores")
    assert "ter2" not in str(refusal.value)
    assert read_url("postgresql://ada:hun%40ter2@db/scores").password == "hun@ter2"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("DB_URL", "DATABASE_URL"), ("CREATEKEY", "CREATE_KEY"), ("SECRET_KEY", "SECRET")],
)
def test_a_misspelt_setting_is_pointed_out(command, new_database, typed, meant):
    output = command(new_database(), "verify", **{f"SCOREKEEPER_{typed}": "hunter2"})
    assert f'Did you mean "SCOREKEEPER_{meant}"?' in output
    assert "hunter2" not in output


def test_what_kubernetes_sets_for_a_service_is_no_misspelling():
    names = ("PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_8000_TCP_ADDR", "SECRET")
    assert misspelt({f"SCOREKEEPER_{name}": "x" for name in names}) == []


def test_serve_takes_its_port_and_its_workers_from_a_hosts_variables(tmp_path):
    port = lasting_port()
    command = ("env", f"PORT={port}", "WEB_CONCURRENCY=5", *COMMAND)
    with Server(f"sqlite:///{tmp_path}/a.db", workers=None, port=None, command=command) as server:
        assert server.port == port
        until(lambda: len(server.workers()) == 5)
        assert server.output.startswith("Data: ")  # and not with a warning


def test_a_port_variable_that_is_no_number_is_named(command):
    assert "PORT" in command("", "serve", fails=True, PORT="http")


def test_on_windows_serve_names_the_ways_that_work():
    absent = "sys.modules.update(dict.fromkeys(['fcntl', 'grp', 'pwd', 'resource', 'termios']))"
    code = f"import sys; {absent}; from scorekeeper import cli; sys.platform = 'win32'; cli.main()"
    done = subprocess.run([sys.executable, "-c", code, "serve"], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"Docker or WSL" in done.stderr


@pytest.mark.parametrize(("platform", "shared"), [("linux", True), ("darwin", False)])
def test_workers_have_a_socket_each_only_on_linux(monkeypatch, platform, shared):
    monkeypatch.setattr("sys.platform", platform)
    assert gunicorn_options("127.0.0.1", 8000, 2, 0)["reuse_port"] is shared


def test_the_app_can_still_build_a_url_and_keeps_no_orm_session(api):
    assert api.app.url_map.bind("").build("get_game", {"game_id": "g1"}) == "/v1/games/g1"
    assert api.app.teardown_appcontext_funcs == []


def test_the_app_starts_without_the_libraries_that_few_requests_need():
    code = "import sys, scorekeeper.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    slow = "alembic filelock icalendar openskill psycopg rustworkx segno urllib3"
    assert not {*slow.split(), "sqlalchemy.dialects.postgresql"} & set(loaded)
