"""Starts servers on loopback, talks to them, and loads them with wrk."""

import argparse
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import make_url

from scorekeeper.server.master import free_port

ROOT = Path(__file__).parent.parent
HOST, WORKERS, CONNECTIONS = "127.0.0.1", 2, 16
SCOREKEEPER = (sys.executable, "-m", "scorekeeper", "serve")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--postgres", metavar="URL", help="a server on which to make a scratch database"
    )
    return parser


@contextmanager
def scratch_database(postgres: str | None = None) -> Iterator[str]:
    if not postgres:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/bench.db"
        return
    import psycopg

    name = f"bench_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(postgres).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@dataclass
class Running:
    process: subprocess.Popen[bytes]
    port: int

    def __post_init__(self) -> None:
        self._connection = http.client.HTTPConnection(HOST, self.port, timeout=600)

    def call(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        """Send a request, and return its JSON. Anything but success is an error."""
        status, text = self.send(method, path, body, token)
        if status >= 300:
            raise RuntimeError(f"{method} {path}: {status} {text[:300]!r}")
        return json.loads(text) if text else None

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        token: str = "",
        headers: Mapping[str, str] | None = None,
    ) -> tuple[int, bytes]:
        """Send a request over one kept connection, and so to one worker."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = {"Authorization": f"Bearer {token}", **(headers or {})}
        try:
            self._connection.request(method, path, data, sent)
            response = self._connection.getresponse()
        except OSError:
            self._connection.close()
            raise
        return response.status, response.read()

    def worker_peak(self) -> float:
        """Return the most resident memory that any worker has had, in megabytes. Linux only."""
        pid = self.process.pid
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        statuses = "".join(Path(f"/proc/{worker}/status").read_text() for worker in workers)
        return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024

    def worker_megabytes(self) -> list[float]:
        """Resident memory, with what the workers share counted in each."""
        listing = subprocess.check_output(["ps", "-A", "-o", "ppid=,rss="], text=True)
        pairs = (map(int, line.split()) for line in listing.splitlines())
        return [size / 1024 for parent, size in pairs if parent == self.process.pid]


@contextmanager
def serving(
    database_url: str,
    command: Sequence[str] = SCOREKEEPER,
    workers: int = WORKERS,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Running]:
    """Run a server during the block. Its request log is on, and its rate limit off."""
    port = free_port(HOST, 0)
    settings = {
        "SCOREKEEPER_DATABASE_URL": database_url,
        "SCOREKEEPER_RATE_LIMIT": "off",
        "SCOREKEEPER_WEBHOOK_HOSTS": "off",
    }
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [*command, "--port", str(port), "--workers", str(workers)],
            cwd=ROOT,
            env={**os.environ, **settings, **(environment or {})},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            running = Running(process, port)
            while not _answers(running):
                if process.poll() is not None:
                    log.seek(0)
                    raise RuntimeError(log.read().decode())
                time.sleep(0.1)
            time.sleep(1.5)  # for the other workers
            yield running
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _answers(server: Running) -> bool:
    with suppress(OSError):
        return server.call("GET", "/healthz") is not None
    return False


def wrk(
    server: Running, requests: Sequence[str], seconds: int, repeat: bool = True, gzip: bool = False
) -> float:
    """Send requests, each `METHOD PATH TOKEN BODY`, in order, and return their rate a second."""
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk.")
    script = str(Path(__file__).with_name("requests.lua"))
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(requests))
        file.flush()
        command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s"]
        command += ["-s", script, f"http://{HOST}:{server.port}", "--", file.name]
        command += ["gzip"] if gzip else []
        report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    sent, rate = re.findall(r"(\d+) requests in|Requests/sec: +([\d.]+)", report)
    if not repeat and int(sent[0]) > len(requests):
        raise RuntimeError("The prepared writes ran out, so some were only retries.")
    return float(rate[1])


def verdict(label: str, value: float, target: float, at_most: bool = False, unit: str = "") -> None:
    met = value <= target if at_most else value >= target
    bound = "at most" if at_most else "at least"
    print(f"{label:<52} {value:9.3f}{unit}  {bound} {target:g}{unit}: {'met' if met else 'MISSED'}")
