"""The heaviest requests about a league's roster, games and files."""

from random import Random

from msgspec import json

from benchmarks import workloads
from benchmarks.heaviest.games import with_rulings
from benchmarks.heaviest.sending import PAGE, Send, id_of
from benchmarks.large_things import Json, LargeThings, Made, note
from scorekeeper.league.roster_editor import MAX_MEMBERS, MAX_ON_A_TEAM
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.sheets.reading.rows import MAX_BYTES

EXPORTS_AT_ONCE = 12  # more than a worker has connections to PostgreSQL


def _result(teams: list[str], **more: object) -> Json:
    sides = [{"team_id": team, "final_total": 500 - 100 * at} for at, team in enumerate(teams)]
    return {"sides": sides, **more}


def reports(things: LargeThings, send: Send) -> None:
    league = things.league
    send = send.inside(league).to(team_id=league.teams[0], player_id=league.players[0])
    for query in (f"{PAGE}&by=player", f"{PAGE}&season={league.round_robin}"):
        about = "a season's" if "season" in query else "by player"
        for route in ("get_standings", "get_ratings"):
            send(route, query=query, about=about)
    send("export_standings", query="by=team&tie_breaks=head_to_head,opponents_wins")
    for noun in ("team", "player"):
        send(f"list_{noun}_ratings", query=PAGE)
        send(f"get_{noun}_rating_chart")
        send(f"get_{noun}_stats")
    send("get_leaders", query="top=50")
    send("get_recap", query="since=2000-06-01")
    send("get_recap", query=f"season={league.round_robin}", about="a season's")
    send("list_league_games", query=PAGE)
    send("export_league_games")
    for route in ("get_league", "stream_league", "get_league_tokens"):
        send(route)


def roster(things: LargeThings, send: Send) -> None:
    league = things.league
    send = send.inside(league)
    crowd = league.players[-MAX_ON_A_TEAM:]
    for noun, busy, new in (
        ("player", league.players[0], {"name": "New"}),
        ("team", league.teams[0], {"name": "New", "player_ids": crowd}),
    ):
        send(f"list_{noun}s", query=f"{PAGE}&unused=true")
        added = id_of(send(f"add_{noun}", new))
        member = send.to(**{f"{noun}_id": busy})
        member(f"get_{noun}")
        member(f"change_{noun}", {"name": "Renamed"})
        member(f"merge_{noun}", {"into": added})
        member(f"unmerge_{noun}")
        unused = id_of(send(f"add_{noun}", {"name": "Unused"}, about="a name alone"))
        send.to(**{f"{noun}_id": unused})(f"delete_{noun}")


def results(things: LargeThings, send: Send) -> None:
    league = things.league
    send = send.inside(league)
    old = _result(league.teams[:2], played_at="2000-01-02T00:00Z", note=note(0))
    game = send.to(game_id=id_of(send("add_league_game", old, about="in closed open play")))
    game("change_league_game", _result(league.teams[1::-1]))
    game("delete_league_game")
    players = [{"player_id": player} for player in league.players[:4]]
    hands = with_rulings(workloads.game(things.size.up_to(MAX_HANDS))) | {"players": players}
    game = send.to(game_id=id_of(send("add_league_game", hands, about="the largest body")))
    game("delete_league_game", about="that game")
    send("change_league", {"tie_breaks": ["win_rate", "average_points"]})
    send("list_league_events", query=PAGE)
    send("create_league_code", {"role": "watch"})
    send("rotate_league_tokens", {"roles": ["score", "watch"], "games": True})
    webhook = send.to(webhook_id=json.decode(send("list_webhooks"))["items"][0]["id"])
    webhook("resend_delivery", delivery_id=id_of(webhook("test_webhook")))
    for route in ("get_webhook", "list_deliveries", "delete_webhook"):
        webhook(route)


def _results_file(games: int, teams: int, padding: int = 0) -> bytes:
    rng, lines = Random(2), ["Date,Home,Away,Home score,Away score,Notes"]
    for row in range(games):
        home, away = rng.sample(range(teams), 2)
        day = f"{2000 + row * 20 // games}-01-{1 + row % 28:02}"
        scores = f"{500 + row % 97},{rng.randint(-200, 499)}"
        lines.append(f"{day},Team {home},Team {away},{scores},{note(row % 7, padding)}")
    return "\n".join(lines).encode()


def imports(things: LargeThings, send: Send) -> None:
    def into(league: Made, body: bytes, about: str) -> None:
        send.to(league.token)("import_spreadsheet", body, league_id=league.id, about=about)

    size = things.size
    rows = size.up_to(MAX_BYTES) // 2_050
    into(things.empty_league(), _results_file(rows, 100, padding=500), "the largest file")
    names = range(size.up_to(MAX_MEMBERS) // 2)
    lines = ["Team,Player 1,Player 2", *(f"Team {n},Ada {n},Cy {n}" for n in names)]
    into(things.empty_league(), "\n".join(lines).encode(), "the most players")
    large = send.inside(things.league)
    large("import_spreadsheet", _results_file(500, 30), about="in closed open play")


def archives(things: LargeThings, send: Send) -> None:
    """Export, restore and delete the large league."""
    league = send.inside(things.league)
    export = league("export_league")
    # Of a smaller league, or on a slow machine the last would wait in line until it was refused.
    smaller = send.inside(things.league_of_matches(1))
    smaller("export_league", at_once=EXPORTS_AT_ONCE, about=f"{EXPORTS_AT_ONCE} at once")
    send("restore_league", export)
    empty = things.empty_league()
    export = send.to(empty.token)("export_league", league_id=empty.id, about="an empty one")
    crowd = b'"players":[' + b'{"id":"p","number":1},' * things.size.up_to(600_000)
    send("restore_league", export.replace(b'"players":[', crowd, 1), about="too many", refused=True)
    league("delete_season", season_id=things.league.round_robin, about="with every result")
    send.to(things.league.token)("delete_league", league_id=things.league.id)


def largest_game_in_a_league(things: LargeThings, send: Send) -> None:
    (game, hand), made = things.largest_game(), things.empty_league()
    league, about = send.to(made.token, league_id=made.id, game_id=game.id), "the largest game"
    league("add_league_game", {"game_id": game.id, "game_token": game.token}, about=about)
    league("get_league_game", about=about)
    league("change_league_game", {"played_at": "2001-01-01T00:00Z"}, about=about)
    league("put_bid", {"bid": 3}, hand=hand, seat=(hand - 1) % 4, about="in a league")
    send("restore_league", league("export_league", about=about), about=about)
    league("delete_league", about=about)
