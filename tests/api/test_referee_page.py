"""docs/referee.md tells the truth, and leaves nothing out."""

import shutil

import pytest

from scorekeeper.referee.irregularities import IRREGULARITY_KINDS
from scorekeeper.referee.legality import MAY_STAND
from tests.support.manual import run_page
from tests.support.server import ROOT

PAGE = "docs/referee.md"


def test_the_hand_in_curl_plays_out_as_shown(server, tmp_path):
    if not shutil.which("jq"):
        pytest.skip(f"the examples of {PAGE} need jq")
    printed = run_page(PAGE, server, tmp_path)
    assert "null" not in "".join(printed)


def test_every_irregularity_and_every_fault_that_may_stand_has_a_row():
    text = (ROOT / PAGE).read_text(encoding="utf-8")
    assert [name for name in (*IRREGULARITY_KINDS, *MAY_STAND) if f"| `{name}` |" not in text] == []
