"""The heaviest request that each route permits, in groups that `neighbours` can run alone."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from msgspec import json

from benchmarks import workloads
from benchmarks.large_things import CLOSED, Json, LargeThings, League, Made, note
from scorekeeper.api.request import MAX_JSON_BYTES
from scorekeeper.api.responses import MAX_PAGE_SIZE
from scorekeeper.api.schemas.batch import MAX_WRITES
from scorekeeper.league.roster_editor import MAX_MEMBERS, MAX_ON_A_TEAM
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.season.plan import MAX_ENTRANTS, MAX_STAGES
from scorekeeper.service.games.rematches import MAX_SERIES_GAMES
from scorekeeper.sheets.reading.rows import MAX_BYTES
from scorekeeper.store.games import MAX_CACHED_BYTES

# The routes that are sent no request, and why their cost cannot grow.
CANNOT_GROW = {
    "add_webhook": "it counts at most five rows and adds one",
    "create_league": "it stores one name, and one value for each rule",
    "get_health": "it reads nothing",
    "get_problem_type": "it answers a fixed text",
    "get_readiness": "it reads one row",
}
PAGE = f"limit={MAX_PAGE_SIZE}"
CORRECT = "correct=true"
EXPORTS_AT_ONCE = 12  # more than a worker has connections to PostgreSQL
RANKS = "AKQJT98765432"


class Send(Protocol):
    """Sends a request to the route of that name, times it, and returns the body of its answer."""

    def __call__(
        self,
        route: str,
        body: object = None,
        query: str = "",
        *,
        about: str = "",
        refused: bool = False,
        at_once: int = 1,
        **path: object,
    ) -> bytes: ...

    def to(self, token: str = "", **path: object) -> "Send":
        """Return a sender that also has this token and these parts of the path."""

    def inside(self, league: League) -> "Send":
        """Return a sender to a league, in which a second small game is then timed too."""


def largest_game(things: LargeThings, send: Send) -> None:
    made, number = things.largest_game()
    send = send.to(made.token, game_id=made.id, hand=number, seat=0, ruling=1, play=1)
    for route in ("get_game", "stream_game", "export_score_sheet", "get_game_chart"):
        send(route)
    send("get_hand", hand=1)
    send("list_events", query=PAGE)
    send("get_game_tokens")
    send("change_game", {"rules": {"nil_points": 50}}, about="new rules")
    send("undo")
    send("put_ruling", {"kind": "points", "side": 1, "points": 2}, CORRECT, hand=1)
    send("get_game", query=f"since={number}", about="every hand changed")
    send("withdraw_ruling", hand=1)
    send("put_substitution", {"name": "Eve"}, hand=1)
    send("withdraw_substitution", hand=1)
    send("delete_hand", hand=1)
    _referee_a_hand(send, leader=(number - 1) % 4)
    path = f"/v1/games/{made.id}/hands/{number + 1}/bids"
    writes = [
        {"method": "PUT", "path": f"{path}/{(number + n) % 4}", "body": {"bid": 3}} for n in (0, 1)
    ]
    send("send_batch", {"writes": writes})
    send("change_game", {"status": "abandoned"})
    send("start_rematch", {"carry_links": True})
    send("follow_rematch")
    send("get_series")
    send("rotate_game_tokens", {"roles": ["watch"]})
    code = json.decode(send("create_game_code", {"role": "watch"}))["code"]
    send("join", {"code": code})
    send("delete_game")

    made, number = things.largest_game(is_for_two=True)
    send = send.to(made.token, game_id=made.id, hand=number, draw=1)
    send("put_draw", {"seat": (number - 1) % 2, "kept": "AS", "discarded": "2C"})
    send("rewind_draws")

    made, _ = things.largest_game(is_for_two=True, most_bytes=MAX_CACHED_BYTES)
    send, about = send.to(made.token, game_id=made.id), "the largest row"
    send("change_game", {"rules": {"nil_points": 50}}, about=about)
    send("start_rematch", {"carry_links": True}, about=about)


def _referee_a_hand(send: Send, leader: int) -> None:
    """Play the start of a hand in which each seat holds one suit, and throw it in."""
    send("put_cards", {"cards": [f"{rank}H" for rank in RANKS]}, seat=leader)
    send("get_cards", seat=leader)
    send("put_bid", {"kind": "nil"}, seat=leader)
    send("put_hand", {"seats": [{"bid": 0 if seat == leader else 3} for seat in range(4)]})
    send("put_pass", {"cards": ["AH", "KH"]}, seat=leader)
    send("delete_pass", seat=leader)
    send("put_play", {"seat": leader, "card": "QH", "stands": True})
    send("put_trick", {"cards": ["QH", "2D", "2C", "2S"], "stands": True}, trick=1)
    send("rewind_plays")
    send("delete_cards", seat=leader)
    send("claim_misdeal", seat=leader)


def long_games(things: LargeThings, send: Send) -> None:
    size = things.size
    most = workloads.game(size.up_to(MAX_HANDS))
    for route in ("create_game", "score_game"):
        send(route, _with_rulings(most), about="the largest body")
    for about, item in (("numbers", b"0,"), ("lists", b"[],"), ("objects", b"{},")):
        body = b'{"hands":[%s0]}' % (item * (size.up_to(MAX_JSON_BYTES - 20) // len(item)))
        send("create_game", body, about=f"a body of {about}", refused=True)

    made = things.game(workloads.game(1))
    path = f"/v1/games/{made.id}/hands/1?{CORRECT}"
    writes = [
        {"method": "PUT", "path": path, "body": workloads.hand(n + 2)}
        for n in range(size.up_to(MAX_WRITES))
    ]
    batch = {"base_version": 1, "writes": writes}
    send.to(made.token)("send_batch", batch, game_id=made.id, about="the most writes")

    made = things.longest_history()
    history = send.to(made.token, game_id=made.id)
    write = {"method": "PUT", "path": f"/v1/games/{made.id}/hands/2?{CORRECT}"}
    batch = {"base_version": 1, "writes": [write | {"body": workloads.hand(1)}]}
    history("send_batch", batch, about="the oldest base")
    history("list_events", query=PAGE, about="the longest history")
    history("delete_game", about="the longest history")

    made = things.longest_series(size.up_to(MAX_SERIES_GAMES))
    send.to(made.token)("get_series", game_id=made.id, about="the longest")
    for route in ("list_presets", "list_rules", "get_openapi"):
        send(route)


def _with_rulings(game: Json) -> Json:
    """Give each of a game's hands the most rulings, which with the most hands fills a body."""
    rulings = [{"kind": "points", "side": 0, "points": 1, "note": "n" * 40}] * 20
    return game | {"hands": [hand | {"rulings": rulings} for hand in game["hands"]]}


def _result(teams: list[str], **more: object) -> Json:
    sides = [{"team_id": team, "final_total": 500 - 100 * at} for at, team in enumerate(teams)]
    return {"sides": sides, **more}


def _id(answer: bytes) -> str:
    return str(json.decode(answer)["id"])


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
        added = _id(send(f"add_{noun}", new))
        member = send.to(**{f"{noun}_id": busy})
        member(f"get_{noun}")
        member(f"change_{noun}", {"name": "Renamed"})
        member(f"merge_{noun}", {"into": added})
        member(f"unmerge_{noun}")
        unused = _id(send(f"add_{noun}", {"name": "Unused"}, about="a name alone"))
        send.to(**{f"{noun}_id": unused})(f"delete_{noun}")


def results(things: LargeThings, send: Send) -> None:
    league = things.league
    send = send.inside(league)
    old = _result(league.teams[:2], played_at="2000-01-02T00:00Z", note=note(0))
    game = send.to(game_id=_id(send("add_league_game", old, about="in closed open play")))
    game("change_league_game", _result(league.teams[1::-1]))
    game("delete_league_game")
    players = [{"player_id": player} for player in league.players[:4]]
    hands = _with_rulings(workloads.game(things.size.up_to(MAX_HANDS))) | {"players": players}
    game = send.to(game_id=_id(send("add_league_game", hands, about="the largest body")))
    game("delete_league_game", about="that game")
    send("change_league", {"tie_breaks": ["win_rate", "average_points"]})
    send("list_league_events", query=PAGE)
    send("create_league_code", {"role": "watch"})
    send("rotate_league_tokens", {"roles": ["score", "watch"], "games": True})
    webhook = send.to(webhook_id=json.decode(send("list_webhooks"))["items"][0]["id"])
    webhook("resend_delivery", delivery_id=_id(webhook("test_webhook")))
    for route in ("get_webhook", "list_deliveries", "delete_webhook"):
        webhook(route)


def _fixtures(things: LargeThings, league: League, season: str, query: str) -> list[Json]:
    path = f"/v1/leagues/{league.id}/fixtures?season={season}&{query}"
    return list(things.call("GET", path, token=league.token)["items"])


SCORE = {"sides": [{"final_total": 512}, {"final_total": 340}]}
REVERSED = {"sides": SCORE["sides"][::-1]}


def fixtures(things: LargeThings, send: Send) -> None:
    league = things.league
    send = send.inside(league).to(season_id=league.round_robin, stage=1, side=0, game=1)
    first, second, third = _fixtures(things, league, league.round_robin, "status=scheduled")[:3]
    table = send.to(fixture_id=first["id"])
    table("get_fixture")
    table("move_fixture", {"table": 1})
    table("put_lineup", {"players": [{"name": "Sub"}, {"name": "Other sub"}]})
    table("report_result", {"sides": [{"final_total": 5120}, {"final_total": 340}]})
    table("accept_fixture_score")
    table("report_game_result", REVERSED, CORRECT)
    table("set_game_aside")
    table("report_result", SCORE, about="again")
    table("dispute_result", {"reason": note(0)})
    table("settle_dispute", REVERSED)
    table("set_result_aside")
    table("rotate_fixture_token")
    table("start_fixture", {})
    send("call_time", {})
    send("set_clock", {"minutes": 25})
    send("get_clock")
    send("change_clock", {"paused": True})
    send("delete_clock")
    sides = [fixture["sides"][0]["entrant_ids"][0] for fixture in (second, third)]
    send("withdraw_entrant", {"entrant_id": sides[0]})
    send("reinstate_entrant", {"entrant_id": sides[0]})
    _read_season(send, league.round_robin)
    entrants = things.round_robin_stage(league)["entrants"]
    send("rotate_season_tokens", {"entrant_ids": entrants})
    send.to(json.decode(send("get_season_tokens"))["entrants"][0]["token"])("get_own_entrant")
    send("rename_season", {"name": "Renamed"})
    late = {"entrant_id": league.teams[len(entrants)]}
    send("enter_late", late, "dry_run=true", about="a preview")
    send("enter_late", late)
    send("change_stage", {"name": "Renamed"}, about="a name for every game")
    send("resolve_clashes", {"resolution": "keep"})
    send("list_seasons", query=PAGE)


def _read_season(send: Send, season_id: str, about: str = "") -> None:
    for route in ("get_season", "export_schedule", "get_schedule_calendar"):
        send(route, about=about)
    send("list_season_events", query=PAGE, about=about)
    for route in ("list_fixtures", "list_fixture_tokens"):
        send(route, query=f"{PAGE}&season={season_id}", about=about)


def draws(things: LargeThings, send: Send) -> None:
    league, size = things.league, things.size
    send = send.inside(league).to(stage=1)
    *teams, spare = league.teams[: size.up_to(MAX_ENTRANTS)]

    def new_season(about: str, *stages: Json) -> tuple[str, Send]:
        named = [{"name": f"Stage {at}", **stage} for at, stage in enumerate(stages)]
        made = _id(send("create_season", {"name": about, "stages": named}, about=about))
        return made, send.to(season_id=made)

    _, season = new_season("a round robin", things.round_robin_stage(league))
    season("change_stage", {"tables": 9_999}, about="tables")
    season("delete_season")

    players = league.players[: max(24, size.up_to(96))]
    rotating = {"format": "rotating_partners", "entrants": players}
    _, season = new_season("two rotating stages", rotating, rotating)
    for route in ("withdraw_entrant", "reinstate_entrant"):
        season(route, {"entrant_id": players[2]}, about="rotating")

    knockout = {"format": "double_elimination", "entrants": teams}
    made, season = new_season("the most knockouts", *[knockout] * 8)
    season("add_stage", {"name": "Last", **knockout})
    first = _fixtures(things, league, made, "status=scheduled")[0]
    season("report_result", SCORE, fixture_id=first["id"], about="knockouts")
    _read_season(season, made, "knockouts")
    season("delete_stage", stage=9)

    _, season = new_season(
        "the most stages", *[CLOSED | {"name": f"Open {n}"} for n in range(MAX_STAGES)]
    )
    season("delete_season")

    made, season = new_season("a Swiss", {"format": "swiss", "entrants": teams})
    season("enter_late", {"entrant_id": spare, "redraw": True}, about="Swiss")
    first, second = _fixtures(things, league, made, "status=scheduled")[:2]
    swapped = [fixture["sides"][0]["entrant_ids"][0] for fixture in (first, second)]
    season("swap_entrants", {"round": 1, "entrants": swapped})
    season("get_old_pairing", fixture_id=first["id"])
    late = json.decode(season("send_late_result", SCORE, fixture_id=first["id"]))["number"]
    season("resolve_late_result", {"resolution": "count"}, late_result=late)
    things.play(league, made)
    played = _fixtures(things, league, made, "round=1&status=finished")[0]
    for score in (SCORE, REVERSED):
        season("report_result", score, CORRECT, fixture_id=played["id"], about="a Swiss draw")

    stage = things.round_robin_stage(league) | {"format": "manual"}
    made = things.season(league, things.round_robin_stage(league), stage | {"name": "By hand"})
    season = send.to(season_id=made, stage=2)
    season("delete_fixture", fixture_id=_id(season("add_fixture", {"entrants": teams[:2]})))


def sign_up(things: LargeThings, send: Send) -> None:
    league = things.league_of_matches(1)  # the large league has no room for the entries' names
    made = things.season(league, {"name": "Night", "format": "double_elimination", "sign_up": True})
    things.fill_sign_up(league, made)
    send = send.inside(league).to(season_id=made, stage=1)
    names = [f"Guest {n}" for n in range(MAX_ON_A_TEAM)]
    entry = json.decode(send("add_entry", {"name": "Guests", "players": names, "note": note(0)}))
    own = send.to(entry=entry["number"])
    send("check_in", {"token": entry["token"]})
    own("change_entry", {"players": names[::-1]})
    own("get_entry")
    own("admit_entry", {})
    own("delete_entry")
    send("get_sign_up")
    send("list_entries")
    send("change_sign_up", {"open": False})
    send("draw_stage", {"link_names": True})


def matches(things: LargeThings, send: Send) -> None:
    """Send what costs more where each of the most fixtures is a match of seven games."""
    league, about = things.league_of_matches(7), "matches"
    send = send.inside(league).to(season_id=league.round_robin, stage=1, game=1)
    first = _fixtures(things, league, league.round_robin, "status=scheduled&limit=1")[0]
    send("report_game_result", SCORE, fixture_id=first["id"], about=about)
    send("get_season", about=about)
    send("get_standings", query=f"season={league.round_robin}", about=about)
    send("list_fixtures", query=PAGE, about=about)
    send("change_stage", {"name": "Renamed"}, about=about)
    send("delete_season", about=about)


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
    """Export, restore and delete the large league, and then one that has the largest game."""
    league = send.inside(things.league)
    export = league("export_league")
    league("export_league", at_once=EXPORTS_AT_ONCE, about=f"{EXPORTS_AT_ONCE} at once")
    send("restore_league", export)
    crowd = b'"players":[' + b'{"id":"p","number":1},' * things.size.up_to(600_000)
    send("restore_league", export.replace(b'"players":[', crowd, 1), about="too many", refused=True)
    league("delete_season", season_id=things.league.round_robin, about="with every result")
    send.to(things.league.token)("delete_league", league_id=things.league.id)

    (game, hand), made = things.largest_game(), things.empty_league()
    league, about = send.to(made.token, league_id=made.id, game_id=game.id), "the largest game"
    league("add_league_game", {"game_id": game.id, "game_token": game.token}, about=about)
    league("get_league_game", about=about)
    league("change_league_game", {"played_at": "2001-01-01T00:00Z"}, about=about)
    league("put_bid", {"bid": 3}, hand=hand, seat=(hand - 1) % 4, about="in a league")
    send("restore_league", league("export_league", about=about), about=about)
    league("delete_league", about=about)


# In this order, since the last deletes the large league.
GROUPS: dict[str, Callable[[LargeThings, Send], None]] = {
    group.__name__: group
    for group in (
        *(largest_game, long_games, reports, roster, results, fixtures, draws, sign_up, matches),
        *(imports, archives),
    )
}
