from tests.sheets.files import CLEAN
from tests.support.client import ok


def test_a_file_of_final_scores_becomes_games(league):
    assert ok(league.post("/imports", data=CLEAN))["games_added"] == 2
    assert league.records() == ["Café 2-0", "Zoë 0-1", "Jokers 0-1"]
    assert "Café,Jokers,520,-140" in league.get("/games.csv").text
    assert "1,Café,2,2,0" in league.get("/standings.csv").text
