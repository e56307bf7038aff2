from tests.support.manual import run_page


def test_the_walk_through_prints_what_the_page_shows(server, tmp_path):
    assert all(run_page("docs/seasons.md", server, tmp_path)[1:])


def test_the_room_runs_as_its_page_shows(server, tmp_path):
    assert all(run_page("docs/room.md", server, tmp_path))
