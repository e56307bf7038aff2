"""The heaviest requests about a season."""

from msgspec import json

from benchmarks.heaviest.sending import CORRECT, PAGE, Send, id_of
from benchmarks.large_things import CLOSED, Json, LargeThings, League, note
from scorekeeper.league.roster_editor import MAX_ON_A_TEAM
from scorekeeper.season.plan import MAX_ENTRANTS, MAX_STAGES

SCORE = {"sides": [{"final_total": 512}, {"final_total": 340}]}
REVERSED = {"sides": SCORE["sides"][::-1]}


def _fixtures(things: LargeThings, league: League, season: str, query: str) -> list[Json]:
    path = f"/v1/leagues/{league.id}/fixtures?season={season}&{query}"
    return list(things.call("GET", path, token=league.token)["items"])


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
        made = id_of(send("create_season", {"name": about, "stages": named}, about=about))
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
    season("delete_fixture", fixture_id=id_of(season("add_fixture", {"entrants": teams[:2]})))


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
    send("restore_league", send("export_league", about=about), about=about)
    send("change_stage", {"name": "Renamed"}, about=about)
    send("delete_season", about=about)


def merges(things: LargeThings, send: Send) -> None:
    """Merge a team that is in every season, in leagues that have the most fixtures."""
    for entrants, about in ((100, "the largest seasons"), (22, "the most seasons")):
        league = things.league_of_seasons(entrants)
        team = send.inside(league).to(team_id=league.teams[0])
        team("merge_team", {"into": league.teams[-1]}, about=about)


def large_games_in_a_season(things: LargeThings, send: Send) -> None:
    """Send what rewrites or erases many games, each with the largest row."""
    league, about = things.league_of_members(200), "large games"
    teams = league.teams[: things.size.up_to(60) + 1]
    made = things.season(league, {"name": "Weeks", "format": "round_robin", "entrants": teams})
    outside, send = send, send.inside(league).to(season_id=made)
    for fixture in _fixtures(things, league, made, f"team={league.teams[0]}&status=scheduled"):
        path = f"/v1/leagues/{league.id}/fixtures/{fixture['id']}/start"
        things.fill_row(things.call("POST", path, {}, league.token)["id"])
    send("rotate_season_tokens", {"entrant_ids": league.teams[:1]}, about=about)
    send("rotate_league_tokens", {"roles": ["score", "watch"], "games": True}, about=about)
    send("restore_league", send("export_league", about=about), about=about)
    outside.to(league.token)("delete_league", league_id=league.id, about=about)
