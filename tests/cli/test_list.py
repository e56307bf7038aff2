import json

from tests.support.leagues import LeagueApi


def test_an_organiser_who_lost_the_link_gets_it_back_by_name(command, new_database, make_api):
    url = new_database()
    api = make_api(url)
    cafe, other = LeagueApi(api, name="Café O\u2019Neill"), LeagueApi(api, name="Mondays")
    other.start("Zoë", "Ben", "Cy", "Di")
    named = [{"name": name} for name in ("Zoë", "Ben", "Cy", "Di")]
    old = api.game(players=named, played_at="2025-03-01T19:00:00Z")
    new = api.game(sides=[{"name": "Aces"}], played_at="2025-04-01T19:00:00Z")

    def found(*words):
        lines = command(url, "list", *words).splitlines()
        return [line.split()[1] for line in lines if line.startswith(("league ", "game "))]

    assert found("o'neill", "CAFE") == [cafe.id]
    assert json.loads(command(url, "tokens", cafe.id)) == cafe.tokens
    assert found("zoe") == [other.id, old.id]
    assert found("aces ada") == [new.id]
    assert found()[2:] == [new.id, old.id]
    assert f"game    {old.id}  2025-03-01  Zoë & Cy v Ben & Di\n" in command(url, "list")
    assert "Left out 1 older game." in command(url, "list", "--limit", 1)
    assert command(url, "list", "nobody") == "No league or game matches.\n"
