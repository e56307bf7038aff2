"""A PostgreSQL server in a temporary folder, for tests that stop it or fill its disk.

`python -m tests.support.postgres COMMAND...` runs a command with TEST_POSTGRES_URL naming one.
"""

import os
import pwd
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from tests.support.ports import lasting_port
from tests.support.server import children

WAL_SEGMENT = 2**20  # the smallest that PostgreSQL allows
# fsync only matters if the machine dies, and the data is thrown away then anyway.
SETTINGS = """
listen_addresses = '127.0.0.1'
port = {port}
unix_socket_directories = ''
max_connections = 300
fsync = off
"""


@cache
def programs():
    """The folder of the server's programs, or None if they are not installed."""
    folders = []
    if on_path := shutil.which("pg_ctl"):
        folders.append(Path(on_path).resolve().parent)
    if pg_config := shutil.which("pg_config"):
        said = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True)
        folders.append(Path(said.stdout.strip()))
    folders += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    needed = ("initdb", "pg_ctl", "postgres")
    return next((f for f in folders if all((f / name).is_file() for name in needed)), None)


def unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Cluster:
    """Use it in `with`. Its `url` stays the same when it is stopped and started."""

    def __enter__(self):
        if programs() is None:
            raise RuntimeError("PostgreSQL's initdb and pg_ctl are not installed.")
        self._folder, self._user = Path(tempfile.mkdtemp(prefix="postgres-")), unprivileged()
        self._data, self._log = self._folder / "data", self._folder / "log"
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with suppress(RuntimeError):
            self.stop("immediate")
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self, largest_file=None):
        """With `largest_file`, in bytes, no table can grow past that: the disk is full."""
        limit = largest_file and partial(
            resource.setrlimit, resource.RLIMIT_FSIZE, (largest_file, largest_file)
        )
        self._run("pg_ctl", "start", "--wait", "--log", self._log, preexec_fn=limit)

    def stop(self, mode="fast"):
        """`immediate` is a crash: the next start recovers from the log."""
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @contextmanager
    def hung(self):
        """Its processes are paused, so its connections stay open and nothing is answered."""
        paused = [int((self._data / "postmaster.pid").read_text().split()[0])]
        os.kill(paused[0], signal.SIGSTOP)  # first, so that it starts no more
        try:
            paused += children(paused[0])
            for process in paused:
                os.kill(process, signal.SIGSTOP)
            yield
        finally:
            for process in reversed(paused):
                os.kill(process, signal.SIGCONT)

    def _create(self):
        if self._user:
            os.chown(self._folder, self._user["user"], self._user["group"])
        self._run(
            "initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale",
            "--no-sync", f"--wal-segsize={WAL_SEGMENT >> 20}",
        )  # fmt: skip
        port = lasting_port()
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(SETTINGS.format(port=port))
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    def _run(self, program, *arguments, **options):
        command = [programs() / program, *arguments, "--pgdata", self._data]
        done = subprocess.run(
            command, cwd=self._folder, capture_output=True, text=True, **self._user, **options
        )
        if done.returncode:
            log = self._log.read_text()[-2000:] if self._log.exists() else ""
            raise RuntimeError(f"{program} failed: {done.stderr}{log}")


def main(command):
    if not command:
        return __doc__
    with Cluster() as cluster:
        return subprocess.call(command, env={**os.environ, "TEST_POSTGRES_URL": cluster.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
