"""The gunicorn master: it loads the app's modules once, and forks the workers.

Importing this module loads neither the app nor a database driver, because gevent must patch the
process first.
"""

import gc
import importlib
import logging
import os
import resource
import shutil
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from typing import Any

from gevent import monkey
from gunicorn.app.base import BaseApplication

from scorekeeper.api.logs import JsonLines
from scorekeeper.config import Settings, SetupError

ORDINARY_CONNECTIONS = 2_000
IDLE_SECONDS = 75  # between requests; longer than a load balancer's usual 60
STOP_SECONDS = 4  # then a worker is killed; requests in flight get all but one of them
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def gunicorn_options(host: str, port: int, workers: int, streams: int) -> dict[str, Any]:
    return {
        "bind": authority(host, port),
        "workers": workers,
        "worker_class": "gevent",
        "worker_connections": streams + ORDINARY_CONNECTIONS,
        # Each worker gets its own socket. Only Linux shares the connections out among them.
        "reuse_port": sys.platform == "linux",
        "keepalive": IDLE_SECONDS,
        "timeout": 120,
        "graceful_timeout": STOP_SECONDS,
        "loglevel": "warning",
        "control_socket_disable": True,
        "proc_name": "scorekeeper",
    }


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, load: Callable[[], Any], options: dict[str, Any]) -> None:
        self._load, self._options = load, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._load()


def patch_for_gevent() -> None:
    """Make sockets, locks and sleeps cooperative, before any module takes hold of them.

    gunicorn's master needs the real signals, child processes and queues. Each worker patches those.
    """
    if not monkey.is_module_patched("socket"):
        with _plugins_listed_once():
            monkey.patch_all(os=False, queue=False, signal=False, subprocess=False)


def patch_worker() -> None:
    """Patch what `patch_for_gevent` left alone."""
    with _plugins_listed_once():
        monkey.patch_os()
        monkey.patch_subprocess()
        monkey.patch_signal()
        monkey.patch_queue()


@contextmanager
def _plugins_listed_once() -> Iterator[None]:
    """Answer gevent's searches for plugins from one reading of the installed packages.

    It would read them all again before and after each module that it patches, some thirty times.
    """
    search = metadata.entry_points
    metadata.entry_points = _entry_points().select
    try:
        yield
    finally:
        metadata.entry_points = search


@cache
def _entry_points() -> Any:
    return metadata.entry_points()


def preload_store(settings: Settings) -> None:
    """Patch the process, and import what both the migration and the app need."""
    patch_for_gevent()
    importlib.import_module("scorekeeper.store.migrate")
    if settings.database_url.startswith("postgres"):
        importlib.import_module("scorekeeper.store.postgres")


def preload_app() -> None:
    """Import the rest, so that every worker starts with it loaded, and shares its memory."""
    for name in ("app", "server.worker"):
        importlib.import_module(f"scorekeeper.{name}")
    gc.freeze()  # a collection would copy the pages that the workers share


def serve(
    settings: Settings, host: str, port: int, workers: int, ready: Callable[[], None]
) -> None:
    """Serve until a signal says to stop. `ready` is called once the first worker can answer."""

    def load() -> Any:
        from scorekeeper.app import create_app

        return create_app(settings)

    options = gunicorn_options(host, port, workers, settings.max_streams)
    options["worker_class"] = "scorekeeper.server.worker.Worker"
    options["post_worker_init"] = lambda worker: ready() if worker.age == 1 else None
    options["on_starting"] = _log_as_json
    if settings.metrics:
        options |= _metrics_hooks()
    allow_open_files(options["worker_connections"] + 256)
    Server(load, options).run()


def authority(host: str, port: int) -> str:
    """Write the host and port as a URL has them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def free_port(host: str, port: int) -> int:
    """Return the port if it is free, or any free one for port 0.

    With `reuse_port`, gunicorn would silently share a port that another server has.
    """
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise SetupError(
            f"Cannot listen on {authority(host, port)}: {why}. Choose another --host or --port."
        ) from None


def allow_open_files(needed: int) -> None:
    """Raise the limit on open files, as far as the system allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if 0 <= soft < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _log_as_json(master: Any) -> None:
    """Send every log record to standard error as JSON. The workers inherit this."""
    logging.getLogger().addHandler(JsonLines())
    master.log.error_log.handlers = [JsonLines()]


def _metrics_hooks() -> dict[str, Any]:
    """Make the folder in which workers share metrics, and return the hooks that tidy it."""
    if not find_spec("prometheus_client"):
        raise SetupError("SCOREKEEPER_METRICS needs prometheus-client: install the metrics extra.")
    folder = os.environ[METRICS_FOLDER] = tempfile.mkdtemp(prefix="scorekeeper-metrics-")

    def forget(_server: object, worker: Any) -> None:
        from prometheus_client import multiprocess

        multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]

    return {"child_exit": forget, "on_exit": lambda _server: shutil.rmtree(folder, True)}
