import gzip
import re
import struct
from urllib.parse import urljoin

import pytest

from scorekeeper.web import assets, bundles
from scorekeeper.web.pages import PAGES
from tests.support.client import refused

COMPRESSED = {"Accept-Encoding": "gzip, deflate"}


@pytest.fixture
def client(api):
    return api.app.test_client()


def loaded_by(client, path):
    return re.findall(r'(?:href|src)="([^"]+)"', client.get(path).text)


def test_the_score_pads_first_load_is_under_100_kb(client):
    """With every feature, the scorer, the icons and the worker: nothing is loaded later."""
    addresses = ["/pad", "/worker.js", *loaded_by(client, "/pad")]
    answers = [client.get(at, headers=COMPRESSED) for at in addresses]
    assert any(b"class Outbox" in gzip.decompress(answer.data) for answer in answers)
    size = sum(len(answer.data) + len(str(answer.headers)) for answer in answers)
    print(f"The first load is {size:,} bytes.")
    assert size < 100_000


@pytest.mark.parametrize("path", PAGES)
def test_a_page_loads_only_this_servers_files_and_allows_nothing_inline(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    for address in loaded_by(client, path):
        assert address.startswith("/static/")
        assert "immutable" in client.get(address).headers["Cache-Control"]


@pytest.mark.slow
def test_every_script_and_style_belongs_to_a_page(client):
    loaded = {at.split("/", 3)[3] for path in PAGES for at in loaded_by(client, path)}
    for page in PAGES.values():
        loaded |= {*page.styles, *bundles.module_names(page.script, assets.source)}
    assert set(assets.own()) - loaded == {"worker.js", "shared/icon-512.png", "client/index.js"}


def test_the_pages_can_be_installed_as_an_app(client):
    (address,) = [at for at in loaded_by(client, "/pad") if at.endswith(".webmanifest")]
    manifest = client.get(address).json
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    for icon in manifest["icons"]:
        picture = client.get(urljoin(address, icon["src"])).data
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]


def test_a_client_that_cannot_decompress_gets_the_plain_file(client):
    plain = client.get("/pad", headers={"Accept-Encoding": "gzip;q=0"})
    assert plain.data == gzip.decompress(client.get("/pad", headers=COMPRESSED).data)


def test_an_unchanged_page_is_not_sent_again(client):
    first = client.get("/pad")
    again = client.get("/pad", headers={"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.data) == (304, b"")
    assert f'data-build="{again.headers["Scorekeeper-Build"]}"' in first.text


def test_a_file_asked_for_under_another_build_is_served_but_not_kept(client):
    answer = client.get("/static/older/shared/fresh.js")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("name", ["nothing.js", "../routes.py", "swagger/../__init__.py"])
def test_only_assets_are_served(client, name):
    refused(client.get(f"/static/{assets.build()}/{name}"), 404, "not_found")


def test_a_script_that_was_fetched_ahead_is_the_one_that_the_page_then_asks_for(client):
    """A module is asked for with an Origin and `fetch` sends none, so neither may vary by it."""
    for address in loaded_by(client, "/pad"):
        assert client.get(address).headers.getlist("Vary") == ["Accept-Encoding"]
