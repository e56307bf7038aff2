import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.requests import NewGame, PlayerDetails, SideDetails
from scorekeeper.league.hand_stats import comeback
from scorekeeper.league.new_games import new_league_game
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.league.views import headline
from tests.league.notation import START
from tests.league.test_roster_editor import roster_editor, teams

SEATS = [SeatRequest(name=name) for name in ("Ada", "Ben", "Cy", "Di")]


def admit(league, **request):
    return new_league_game("g1", LeagueGameRequest(**request), LeagueSettings(), league, START)


def sides(*players):
    return [
        SideRequest(player_names=names.split(), final_total=n) for n, names in enumerate(players)
    ]


def test_a_final_score_may_name_each_sides_players():
    league_game, _ = admit(league := roster_editor(), sides=sides("Cy Ada", "Ben Di"))
    assert headline(league.roster, league_game) == "Ada & Cy 0, Ben & Di 1"


@pytest.mark.parametrize("players", [("a b", "c"), ("a b c", "d e f", "g h i")])
def test_sides_that_no_variant_has_are_refused(players):
    with pytest.raises(Refusal, match="two or three pairs"):
        admit(roster_editor(), sides=sides(*players))


def test_a_name_beside_players_is_a_team_only_if_the_league_has_it():
    league = roster_editor()
    league.add_team("Aces")
    named = [SideRequest(name="aces", final_total=5), SideRequest(name="Them", final_total=1)]
    league_game, _ = admit(league, players=SEATS, sides=named)
    assert headline(league.roster, league_game) == "Aces 5, Ben & Di 1"


def test_a_side_takes_its_teams_name_unless_it_was_given_another():
    league, game = roster_editor(), NewGame(sides=[SideDetails(name="Us")])
    chosen = [SideRequest(team_name="Aces"), SideRequest(team_name="Kings")]
    _, game = admit(league, players=SEATS, sides=chosen, game=game)
    assert [side.name for side in game.record.setup.sides] == ["Us", "Kings"]
    assert list(teams(league)) == ["Aces", "Kings"]


def test_a_score_sheet_that_names_only_teams_adds_no_players():
    league, game = roster_editor(), NewGame([PlayerDetails(name=name) for name in "NESW"])
    chosen = [SideRequest(team_name="Aces"), SideRequest(team_name="Kings")]
    league_game, _ = admit(league, sides=chosen, game=game)
    assert (headline(league.roster, league_game), league.roster.players.all) == (
        "Aces 0, Kings 0",
        {},
    )


def test_an_unfinished_game_has_no_comeback():
    behind = NewGame(sides=[SideDetails(starting_total=-100)])
    assert comeback(admit(roster_editor(), players=SEATS, game=behind)[1]) == 0
