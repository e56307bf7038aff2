"""The manual leaves nothing out, and its examples run."""

import re

import pytest

from scorekeeper.api.codes import CODES
from scripts import generate
from tests.support.manual import run_page
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/phone-apps.md", "docs/errors.md"])
def test_the_examples_print_what_the_page_shows(page, server, tmp_path):
    assert any(run_page(page, server, tmp_path))


@pytest.mark.slow
def test_the_spec_and_the_generated_tables_are_current():
    stale = [path.name for path, wanted in generate.generated().items() if text(path) != wanted]
    assert stale == [], "run `make generate`"


def test_every_generated_table_is_on_a_page():
    """With the test above, this documents every route, code, command and setting."""
    manual = "".join(map(text, PAGES))
    assert [name for name in generate.tables() if f"<!-- generated: {name} -->" not in manual] == []


def test_every_route_that_the_app_serves_is_in_the_manual(api):
    manual = re.sub(r"\{\w+\}", "{}", "".join(map(text, PAGES)))
    paths = {re.sub(r"<[^>]+>", "{}", rule.rule) for rule in api.app.url_map.iter_rules()}
    assert [path for path in paths if not re.search(f"[` ]{re.escape(path)}[`?#]", manual)] == []


def test_the_codes_that_are_raised_are_those_that_are_declared():
    files = [path for path in (ROOT / "scorekeeper").rglob("*.py") if path.name != "codes.py"]
    source = "".join(map(text, files))
    assert set(re.findall(r'Refusal\(\s*"(\w+)"', source)) - set(CODES) == set()
    assert [code for code in CODES if f'"{code}"' not in source] == []


def test_the_readme_lists_every_page():
    readme = text(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', text(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", text(target), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in anchors, link


@pytest.mark.parametrize(
    "name", ["game-night", "pages", "offline", "league-pages", "sharing-results"]
)
def test_every_button_that_a_page_names_is_on_the_pages(name):
    scripts = "".join(map(text, (ROOT / "scorekeeper/web/static").rglob("*.js")))
    named = re.findall(r"\*\*(.+?)\*\*", " ".join(text(ROOT / f"docs/{name}.md").split()))
    # An iPhone has the first, and the pages put the others together.
    known = {"Add to Home Screen", "Withdraw a team", "Withdraw a player"}
    assert {words for words in named if words not in scripts} <= known
