"""A league, its roster and its history."""

from scorekeeper.api.fields import (
    Answer,
    Body,
    anything,
    flag,
    integer,
    many,
    moment,
    one,
    query_flag,
    query_integer,
    text,
    word,
)
from scorekeeper.api.responses import MAX_PAGE_SIZE, PageQuery
from scorekeeper.api.schemas.house_rules import Rules, RulesInput
from scorekeeper.league.events import LEAGUE_EVENT_KINDS
from scorekeeper.league.settings import LeagueSettingsChange
from scorekeeper.league.standings import TIE_BREAKS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.service.leagues.members import MemberChange

NEXT = "The cursor of the next page, if there is one."


class League(Answer):
    id = text(required=True)
    version = integer("Raised by any change to the league or its results.", required=True)
    name = text(required=True, example="Friday night")
    preset = text("What a game starts from, unless it names its own.", required=True)
    rules = one(Rules, "Those that are laid over the preset.", required=True)
    tie_breaks = many(word("", TIE_BREAKS), "The order of the standings.", required=True)
    simulated = flag("Made by `scorekeeper demo`: nobody played these games.", required=True)
    created_at = moment(required=True)


class LeagueTokens(Answer):
    admin = text("Does anything.", required=True)
    score = text("Adds players and teams, and starts, scores and reports games.", required=True)
    watch = text("Reads the league and its games.", required=True)


class CreatedLeague(League):
    tokens = one(LeagueTokens, "Left out of a retry's answer if any has been rotated since.")


class LeagueChange(Body):
    """Only what is given changes. Games already begun keep their rules."""

    makes = LeagueSettingsChange
    ignored = tuple(CreatedLeague().fields)

    name = text()
    preset = word("", PRESETS)
    rules = one(RulesInput, "Replaces all of the league's own rules.")
    tie_breaks = many(word("", TIE_BREAKS))


class LeagueInput(LeagueChange):
    name = text(required=True, example="Friday night")


class LeaguePlayer(Answer):
    id = text(required=True)
    name = text(required=True, example="Ada")
    retired = flag("Keeps every result, but cannot be put in a new game.", required=True)
    merged_into = text("Of a merged duplicate: the id that it was merged into.")


class LeagueTeam(LeaguePlayer):
    name = text("Its players' names, unless it was given one.", required=True, example="Aces")
    player_ids = many(text(), required=True)


class LeaguePlayerList(Answer):
    items = many(LeaguePlayer, "In the order of joining.", required=True)
    next = text(NEXT)


class LeagueTeamList(Answer):
    items = many(LeagueTeam, "In the order of joining.", required=True)
    next = text(NEXT)


class LongPageQuery(PageQuery):
    limit = query_integer(
        "The most to return.", load_default=MAX_PAGE_SIZE, minimum=1, maximum=MAX_PAGE_SIZE
    )


class RosterQuery(LongPageQuery):
    retired = query_flag("Only the retired, or only the active.")
    unused = query_flag("Only those that nothing names, which can be deleted.", load_default=False)
    merged = query_flag("The merged duplicates instead.", load_default=False)


class LeaguePlayerInput(Body):
    makes = MemberChange
    ignored = tuple(LeaguePlayer().fields)

    name = text("No two may differ only in case or spacing.", required=True, example="Ada")


class LeaguePlayerChange(LeaguePlayerInput):
    name = text()
    retired = flag()


class LeagueTeamInput(LeaguePlayerInput):
    name = text("Empty or left out, the team is named after its players.", example="Aces")
    player_ids = many(text(), "Its pair, and any regular substitutes.")


class LeagueTeamChange(LeagueTeamInput):
    name = text("Empty, the team is named after its players.")
    retired = flag()


class MergeInput(Body):
    into = text("The id of the one that stays.", required=True)


class LeagueEvent(Answer):
    version = integer("The version of the league that it made.", required=True)
    at = moment(required=True)
    role = text(
        "Whose token made it: `league_admin`, a game's `score` and so on; or `clock`.",
        required=True,
    )
    kind = word("", LEAGUE_EVENT_KINDS, required=True)
    game_id = text()
    player_id = text()
    team_id = text()
    season_id = text()
    fixture_id = text()
    before = anything("What was changed, as it was shown before.")
    after = anything()
    by_import = flag("Present if it is one of the changes that the import before it made.")
    match = anything("For a game of a match: its `best_of`, `games_won` by side, and `winner`.")
    text = text(required=True, example="A game was corrected: Aces 512, Kings 340.")


class LeagueEventList(Answer):
    items = many(LeagueEvent, required=True)
    next = text(NEXT)


class LeagueEventsQuery(PageQuery):
    after = query_integer("Only the changes after this version.", load_default=0)
    newest = query_flag("Newest first, rather than oldest.", load_default=False)
    fixture = text("Only those of the fixture with this id.")


class LeagueHistoryQuery(LeagueEventsQuery):
    season = text("Only those of the season with this id.")
