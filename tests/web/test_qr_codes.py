import re

import pytest
import zxingcpp

from scorekeeper.web import qr
from scorekeeper.web.qr import invitation, reachable
from tests.support.client import ok, refused


def scanned(rows):
    pixels = [[255 * (square == "0") for square in row for _ in range(3)] for row in rows]
    grey = bytes(pixel for row in pixels for _ in range(3) for pixel in row)
    return zxingcpp.read_barcode(memoryview(grey).cast("B", (3 * len(rows), len(pixels[0])))).text


def test_the_longest_link_makes_a_code_that_scans_and_is_not_cached(api):
    link = "http://table.test/pad#score=".ljust(qr.MAX_LINK_LENGTH, "x")
    answer = api.app.test_client().post("/qr", data=link)
    assert scanned(ok(answer)["rows"]) == link
    assert answer.headers["Cache-Control"] == "no-store"


def test_a_link_that_is_missing_or_too_long_is_refused(api):
    client = api.app.test_client()
    refused(client.post("/qr"), 422, "invalid_text")
    refused(client.post("/qr", data="x" * (qr.MAX_LINK_LENGTH + 1)), 413, "too_large")


def test_the_code_printed_in_a_terminal_scans_as_the_address_beside_it():
    printed = invitation("192.168.1.20", 8000, with_code=True)
    lines = re.findall(r"\x1b\[30;107m(.*)\x1b\[0m", printed)
    halves = [(line, dark) for line in lines for dark in ("▀█", "▄█")]
    rows = ["".join("01"[block in dark] for block in line) for line, dark in halves]
    assert scanned(rows) == "http://192.168.1.20:8000/"
    assert "can open http://192.168.1.20:8000/" in printed


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
def test_a_server_that_phones_cannot_reach_invites_nobody(host):
    assert invitation(host, 8000, with_code=True) == ""


def test_a_home_networks_address_comes_before_a_container_bridges():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.20"]
    assert reachable(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
