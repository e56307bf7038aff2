"""Caddy, nginx and PgBouncer on loopback, set up as the manual says."""

import http.client
import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.support.ports import lasting_port
from tests.support.postgres import unprivileged
from tests.support.server import ROOT, Client, until

NGINX_MAIN = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    scgi_temp_path {folder}/scgi;
    uwsgi_temp_path {folder}/uwsgi;
    {site}
}}
"""
# The sessions are taken in turn, so that a client seldom gets the same one twice running.
PGBOUNCER = """
[databases]
* = host={url.host} port={url.port} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
"""


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"needs {name}")


@contextmanager
def listening(command, port, log, **options):
    """Runs the command for the block, which begins once the port takes connections."""

    def is_open():
        assert process.poll() is None, log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with log.open("a") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        until(is_open)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Proxy(Client):
    """Speaks HTTPS to a proxy, and trusts only its certificate."""

    # Another address of loopback, where there is one, so that it differs from the proxy's own.
    address = "127.0.0.2" if hasattr(socket, "TCP_USER_TIMEOUT") else "127.0.0.1"

    def __init__(self, port, certificate, log):
        self.port, self.log = port, log
        self._tls = ssl.create_default_context(cafile=certificate)

    def connect(self):
        return http.client.HTTPSConnection(
            "localhost", self.port, timeout=30, source_address=(self.address, 0), context=self._tls
        )


@contextmanager
def caddy(upstream_port, folder):
    """deploy/Caddyfile, with a certificate from Caddy's own authority, which nothing installs."""
    command, port, log = program("caddy"), lasting_port(), folder / "log"
    environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment |= {"DOMAIN": f"localhost:{port}", "UPSTREAM": f"127.0.0.1:{upstream_port}"}
    adapt = [command, "adapt", "--config", ROOT / "deploy/Caddyfile"]
    config = json.loads(subprocess.check_output(adapt, env=environment))
    config["admin"] = {"disabled": True}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    config["apps"]["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
    (site,) = config["apps"]["http"]["servers"].values()
    site |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
    (folder / "caddy.json").write_text(json.dumps(config))
    with listening([command, "run", "--config", folder / "caddy.json"], port, log, env=environment):
        until(lambda: "certificate obtained successfully" in log.read_text())
        proxy = Proxy(port, folder / "caddy/pki/authorities/local/root.crt", log)

        def has_loaded_certificate():
            with suppress(ssl.SSLError):
                return proxy.send("GET", "/metrics")

        until(has_loaded_certificate)
        yield proxy


@contextmanager
def nginx(upstream_port, folder):
    """deploy/nginx.conf, with only its addresses and paths changed."""
    command, port, log = program("nginx"), lasting_port(), folder / "log"
    certificate = folder / "fullchain.pem"
    self_signed = "req -x509 -nodes -newkey rsa:2048 -keyout privkey.pem -out fullchain.pem"
    named = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    openssl = [program("openssl"), *self_signed.split(), *named.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for usual, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "/etc/letsencrypt/live/scores.example.org": folder,
        "/var/log/nginx/scorekeeper.log": log,
        "/var/log/nginx/error.log": log,
    }.items():
        assert usual in site
        site = site.replace(usual, str(ours))
    (folder / "nginx.conf").write_text(NGINX_MAIN.format(folder=folder, site=site))
    with listening([command, "-e", log, "-c", folder / "nginx.conf"], port, log):
        yield Proxy(port, certificate, log)


@contextmanager
def pgbouncer(database_url, sessions=2):
    """Yields the URL of the same database through a pooler in transaction mode."""
    command, port, url = program("pgbouncer"), lasting_port(), make_url(database_url)
    password = f"password={url.password}" if url.password else ""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        config = folder / "pgbouncer.ini"
        url = url.set(port=url.port or 5432)
        config.write_text(
            PGBOUNCER.format(url=url, port=port, password=password, sessions=sessions)
        )
        with listening([command, config], port, folder / "log", **unprivileged()):
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
