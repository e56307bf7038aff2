"""Real servers deliver every message, in order, through a crash and past a slow receiver."""

import shutil
import ssl
import subprocess
import sys

import pytest

from tests.support.client import ok
from tests.support.leagues import LeagueApi
from tests.support.receiver import SECRET_PATH, Receiver
from tests.support.server import Server, until

# With shorter waits for a reply and for a dead worker's claim.
IMPATIENT = (
    sys.executable,
    "-c",
    "from gevent import monkey;"
    "monkey.patch_all(os=False, queue=False, signal=False, subprocess=False);"
    "from scorekeeper import cli; from scorekeeper.service.webhooks import http_post, outbox;"
    "http_post.TIMEOUT_SECONDS = 3; outbox.CLAIM_SECONDS = 5; cli.main()",
)


def test_delivery_survives_a_crash_and_waits_for_no_other_webhook(new_database, make_api):
    url = new_database()
    league = LeagueApi(make_api(url, webhook_hosts=("127.0.0.1",)))

    def serve(workers):
        return Server(url, workers, command=IMPATIENT, webhook_hosts="127.0.0.1")

    with Receiver() as steady, Receiver() as slow:
        steady.replies = [204, steady.hang]
        slow.replies = [slow.trickle] * 9
        slow_hook, hook = (
            ok(league.post("/webhooks", {"url": r.url}), 201) for r in (slow, steady)
        )
        for number in range(1, 21):
            league.report(f"Aces {number}, Kings 0")
        with serve(workers=1) as doomed:
            until(lambda: len(steady.received) == 2 and slow.received)
            assert doomed.send("GET", league.path, token=league.token).status_code == 200
            assert ok(league.get(f"/webhooks/{slow_hook['id']}"))["status"] == "active"  # mid-reply
        with serve(workers=2) as first, serve(workers=1) as second:
            until(lambda: len(steady.received) == 21)
            problem = until(lambda: ok(league.get(f"/webhooks/{slow_hook['id']}")).get("problem"))
            assert first.errors() == second.errors() == []
            assert SECRET_PATH not in first.output + second.output
    assert problem == "It did not answer within 3 seconds."
    totals = [
        r.verified(hook["secret"])["data"]["game"]["sides"][0]["total"] for r in steady.received
    ]
    assert totals == [1, 2, *range(2, 21)]
    assert steady.received[1].id == steady.received[2].id
    assert len({each.id for each in steady.received}) == 20
    assert len({each.id for each in slow.received}) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_needs_a_certificate_that_is_trusted(new_database, make_api, tmp_path, monkeypatch):
    def secure(name):
        key, certificate = tmp_path / f"{name}.key", tmp_path / f"{name}.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        about = f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", key, "-out", certificate]
        subprocess.run([*request.split(), *about.split(), *files], check=True, capture_output=True)
        context, receiver = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Receiver()
        context.load_cert_chain(certificate, key)
        receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
        return receiver

    url = new_database()
    league = LeagueApi(make_api(url, webhook_hosts=("127.0.0.1",)))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with secure("trusted") as trusted, secure("stranger") as stranger:
        for receiver in (trusted, stranger):
            made = ok(league.post("/webhooks", {"url": f"https://{receiver.host}/"}), 201)
        league.report("Aces 500, Kings 320")
        with Server(url, workers=1, webhook_hosts="127.0.0.1") as server:
            until(lambda: trusted.received)
            problem = until(lambda: ok(league.get(f"/webhooks/{made['id']}")).get("problem"))
            assert server.errors() == []
    assert ("certificate" in problem, stranger.received) == (True, [])
