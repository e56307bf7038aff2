"""Ports for servers that are stopped and started again."""

import os
import random
import socket
from contextlib import suppress

# Below the ports that the system hands out, so that none takes one during a restart.
_PORTS = range(20_000, 30_000)


def lasting_port():
    """Each process of `pytest -n` has its own share, since a stopped server's port looks free."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    share = _PORTS[worker :: int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))]
    for port in random.SystemRandom().sample(share, 20):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("There is no free port.")
