"""A real `scorekeeper serve`, and the other commands, in processes of their own."""

import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "scorekeeper")
# Without bytecode, every process of every server would compile the whole package again.
_NOT_PASSED_ON = ("DATABASE_URL", "PORT", "PYTHONDONTWRITEBYTECODE", "WEB_CONCURRENCY")


def command_with(assignment):
    """The command, with a constant of `master` or `worker` changed, such as a time to wait."""
    imports = "from scorekeeper import cli; from scorekeeper.server import master, worker"
    return (sys.executable, "-c", f"{imports}; {assignment}; cli.main()")


def environment(database_url, **settings):
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("SCOREKEEPER_") and name not in _NOT_PASSED_ON
    }
    given = {"database_url": database_url, **settings}
    named = {f"SCOREKEEPER_{name.upper()}": str(value) for name, value in given.items()}
    return {**kept, **named, "PYTHONPATH": str(ROOT)}


def run_command(database_url, *arguments, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(database_url, **settings),
        capture_output=True,
        text=True,
        timeout=120,
    )


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return found


def children(process_id):
    if not shutil.which("ps"):
        pytest.skip("needs ps to find a process's children")
    listing = subprocess.check_output(["ps", "-A", "-o", "ppid=,pid="], text=True)
    pairs = (map(int, line.split()) for line in listing.splitlines())
    return [pid for parent, pid in pairs if parent == process_id]


class Reply(NamedTuple):
    status_code: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """Sends requests to `self.port` on loopback."""

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def send(self, method, path, body=None, token=None, headers=()):
        headers = dict(headers, **({"Authorization": f"Bearer {token}"} if token else {}))
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())

    def stream(self, path, headers=()):
        return EventStream(self.connect(), path, dict(headers))


class Server(Client):
    """Use it in `with`. Settings are named as in `Settings`."""

    def __init__(self, database_url, workers=2, port=0, command=COMMAND, **settings):
        self.database_url = database_url
        self._output = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115
        given = {"port": port, "workers": workers}
        options = [f"--{name}={value}" for name, value in given.items() if value is not None]
        self.process = subprocess.Popen(
            [*command, "serve", *options],
            env=environment(database_url, **settings),
            stdout=self._output,
            stderr=self._output,
            start_new_session=True,
        )

    def __enter__(self):
        try:
            until(lambda: "Listening on" in self.output or self.process.poll() is not None, 60)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.kill()
            raise
        self.url = self.output.partition("Listening on ")[2].split()[0]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def __exit__(self, *_):
        self.kill()
        self._output.close()

    @property
    def output(self):
        return Path(self._output.name).read_text()

    def kill(self):
        """kill -9 of the master and its workers, which are a process group of their own."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def workers(self):
        """Their process ids."""
        return children(self.process.pid)

    def log(self):
        """Everything that it wrote after "Listening on", a line at a time."""
        return self.output.partition("Listening on")[2].split("\n")[:-1][1:]

    def errors(self):
        """The lines of its log that are errors, or that are not JSON, such as a traceback's."""
        return [line for line in self.log() if '"level":"error"' in line or line[:1] != "{"]


class EventStream:
    def __init__(self, connection, path, headers):
        self._connection = connection
        connection.request("GET", path, headers=headers)
        self.socket, self.response = connection.sock, connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.response.close()
        self._connection.close()

    def next_event(self):
        """Its `event`, `id` and parsed `data`; None once the server has ended the stream."""
        event = {}
        while line := self.response.readline().decode():
            name, _, value = line.rstrip("\n").partition(": ")
            if name in ("event", "id", "data"):
                event[name] = json.loads(value) if name == "data" else value
            elif "data" in event:
                return event
        return None
