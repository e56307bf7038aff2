"""Real servers deliver every message, in order, through a crash and past a slow receiver."""

import sys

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
    "from scorekeeper import cli; from scorekeeper.service.webhooks import delivery, sending;"
    "sending.TIMEOUT_SECONDS = 3; delivery.CLAIM_SECONDS = 5; cli.main()",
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
