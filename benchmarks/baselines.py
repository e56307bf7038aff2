"""What scorekeeper is measured against, served with the same gunicorn settings."""

import argparse
from importlib import import_module

from scorekeeper.config import Settings
from scorekeeper.server.master import Server, gunicorn_options

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", choices=("bare", "conventional"))
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--workers", type=int, required=True)
    given = parser.parse_args()
    options = gunicorn_options("127.0.0.1", given.port, given.workers, Settings.max_streams)
    Server(lambda: import_module(f"benchmarks.{given.app}").create_app(), options).run()
