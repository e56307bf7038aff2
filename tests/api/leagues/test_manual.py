import shutil

import pytest

from tests.support.manual import run_page


@pytest.mark.skipif(not shutil.which("jq"), reason="the page's examples need jq")
def test_the_examples_print_what_the_page_shows(server, tmp_path):
    assert all(run_page("docs/leagues.md", server, tmp_path))
