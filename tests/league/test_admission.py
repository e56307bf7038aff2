import pytest

from scorekeeper.game.requests import NewGame, PlayerDetails, SideDetails
from scorekeeper.league.admission import admitted
from scorekeeper.league.charter import Charter
from scorekeeper.league.figures import comeback
from scorekeeper.league.pages import headline
from scorekeeper.league.submissions import SeatChoice, SideChoice, Submission
from scorekeeper.rules.refusal import Refusal
from tests.league.notation import START
from tests.league.test_enrolment import enrolment, teams

SEATS = [SeatChoice(name=name) for name in ("Ada", "Ben", "Cy", "Di")]


def admit(league, **said):
    return admitted("g1", Submission(**said), Charter(), league, START)


def sides(*players):
    return [
        SideChoice(player_names=names.split(), final_total=n) for n, names in enumerate(players)
    ]


def test_a_final_score_may_name_each_sides_players():
    entry, _ = admit(league := enrolment(), sides=sides("Cy Ada", "Ben Di"))
    assert headline(league.roster, entry) == "Ada & Cy 0, Ben & Di 1"


@pytest.mark.parametrize("players", [("a b", "c"), ("a b", "c d", "e f")])
def test_sides_are_two_pairs_or_people_alone(players):
    with pytest.raises(Refusal, match="two pairs"):
        admit(enrolment(), sides=sides(*players))


def test_a_name_beside_players_is_a_team_only_if_the_league_has_it():
    league = enrolment()
    league.add_team("Aces")
    named = [SideChoice(name="aces", final_total=5), SideChoice(name="Them", final_total=1)]
    entry, _ = admit(league, players=SEATS, sides=named)
    assert headline(league.roster, entry) == "Aces 5, Ben & Di 1"


def test_a_side_takes_its_teams_name_unless_it_was_given_another():
    league, game = enrolment(), NewGame(sides=[SideDetails(name="Us")])
    chosen = [SideChoice(team_name="Aces"), SideChoice(team_name="Kings")]
    _, game = admit(league, players=SEATS, sides=chosen, game=game)
    assert [side.name for side in game.record.setup.sides] == ["Us", "Kings"]
    assert list(teams(league)) == ["Aces", "Kings"]


def test_a_score_sheet_that_names_only_teams_adds_no_players():
    league, game = enrolment(), NewGame([PlayerDetails(name=name) for name in "NESW"])
    chosen = [SideChoice(team_name="Aces"), SideChoice(team_name="Kings")]
    entry, _ = admit(league, sides=chosen, game=game)
    assert (headline(league.roster, entry), league.roster.players.all) == ("Aces 0, Kings 0", {})


def test_an_unfinished_game_has_no_comeback():
    behind = NewGame(sides=[SideDetails(starting_total=-100)])
    assert comeback(admit(enrolment(), players=SEATS, game=behind)[1]) == 0
