"""A season and its stages."""

from typing import Any

from marshmallow.fields import Field

from scorekeeper.api.fields import (
    Answer,
    flag,
    integer,
    local_moment,
    many,
    moment,
    number,
    one,
    text,
    word,
)
from scorekeeper.api.schemas.house_rules import Rules
from scorekeeper.api.schemas.league import NEXT
from scorekeeper.game.game import FINISHED, IN_PROGRESS
from scorekeeper.league.results import UNITS
from scorekeeper.league.standings import TIE_BREAKS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.season.clock import CLOCK_STATUSES
from scorekeeper.season.fixtures import SCHEDULED, STATUSES, WAITING
from scorekeeper.season.notices import NOTICES
from scorekeeper.season.plan import FORMATS, MAX_ENTRANTS, MAX_ROUNDS
from scorekeeper.season.previews import CHANGE_KINDS, MAX_CHANGES_SHOWN

ENTRANT_ID = "A team's id or a player's; or two players' ids joined by `+`, for a pair."


def entrant_ids(doc: str) -> Field[Any]:
    return many(text(ENTRANT_ID), doc, MAX_ENTRANTS)


class QualifySettings:
    source = text("The name of an earlier stage.", data_key="from", required=True, example="Weeks")
    top = integer("How many go through. With `per_group`, the best of the rest make it up.")
    per_group = integer("How many of each group go through.")
    skip = integer("How many to pass over first, for a consolation stage.")


class GroupSettings:
    name = text(required=True, example="East")
    entrants = entrant_ids("Left out of every group, the stage's entrants are dealt among them.")


class StageSettings:
    entrants = entrant_ids("Best seed first. By default, everyone active on the roster.")
    seeds = entrant_ids("In place of whoever qualifies, best first. Empty goes back to them.")
    rounds = integer("By default a full schedule or, for `swiss`, enough to find a winner.")
    third_place = flag("For `single_elimination`: the losing semi-finalists play too.")
    closed = flag("Ends the stage as it stands. Fixtures that have not started are cancelled.")
    preset = word("In place of the league's preset and rules.", PRESETS)
    tie_breaks = many(word("", TIE_BREAKS), "By default, the league's when the season was made.")
    forfeit_points = integer("Credited to the winner of a forfeit. 0 by default.")
    bye_points = integer("Credited for a bye. 0 by default.")
    bye_wins = flag("Whether a bye is a win. By default, only in `swiss`.")
    first_table = integer("1 by default.")
    starts_at = local_moment("Of round 1, or the earliest game that counts in `open` play.")
    ends_at = local_moment("Of the latest game that counts in `open` play.")
    minutes_between_rounds = integer("10080 is weekly.")
    round_starts = many(local_moment(), "Each round's time, in place of `starts_at`.", MAX_ROUNDS)
    time_zone = text(
        "Of times without an offset, and of rounds that repeat. UTC by default.",
        example="Europe/Rome",
    )
    game_minutes = integer("How long a game is in the calendar. 60 by default.")
    best_of = integer("Games in a match: 1, 3, 5 or 7. A fixture that has started keeps its own.")
    tables = integer("How many there are. Each goes to the next fixture whose sides are free.")
    shuffle = flag("Makes a random draw, once, which is kept as `seeds`.")
    single_final = flag("For `double_elimination`: the final is never played again.")
    sign_up = flag("It lists no entrants, and waits to be drawn from those who check in.")


class Qualify(Answer, QualifySettings):
    pass


class Group(Answer, GroupSettings):
    pass


class NamedEntrant(Answer):
    entrant_id = text(ENTRANT_ID, required=True)
    name = text(required=True, example="Aces")
    after_round = flag("Among `withdrawn`: it has yet to finish the round being played.")


class Entrant(NamedEntrant):
    team_id = text()
    player_ids = many(text(), "Of a player, or of a pair that is no team.")


class SeededEntrant(Entrant):
    seed = integer("From 1, within its group.", required=True)
    group = text()


class Stage(Answer, StageSettings):
    """A setting that is at its default is left out."""

    number = integer("Its place in an address. It never moves.", required=True)
    name = text(required=True, example="Weeks")
    format = word("", FORMATS, required=True)
    by = word("What its entrants are.", UNITS, required=True)
    groups = many(Group)
    qualify = one(Qualify)
    rules = one(Rules, "Those that are laid over its preset, or the league's rules.")
    status = word("", (WAITING, SCHEDULED, IN_PROGRESS, FINISHED), required=True)
    standings_order = many(word("", TIE_BREAKS), required=True)
    rounds_planned = integer()
    current_round = integer("The first with a fixture still to be settled, or else the last.")
    round_in_play = integer("The one that the room is playing, though a table may be behind.")
    field = many(SeededEntrant, "Who is in it, once that is known.", required=True)
    winner = one(Entrant, "Once it is finished, unless several are level.")


class Notice(Answer):
    """Something for the admin to look at."""

    kind = word("", NOTICES, required=True)
    stage = text(required=True)
    fixture_id = text()
    late_result = integer("The number of a late result, to count or dismiss.")
    text = text(required=True)


class Clock(Answer):
    stage = text(required=True)
    round = integer(required=True)
    minutes = number("What it was set to.", required=True)
    status = word("", CLOCK_STATUSES, required=True)
    ends_at = moment("Unless it is paused.")
    seconds_left = integer("Within a season, only while it is paused.")
    now = moment("The server's time, unless this is within a season.")


class FixtureState(Answer):
    round = integer(required=True)
    table = integer()
    status = word("", STATUSES, required=True)
    sides = many(text(), "Their names.", required=True)


class FixtureMove(Answer):
    """What a change would do to one fixture."""

    kind = word("", CHANGE_KINDS, required=True)
    fixture_id = text(required=True)
    stage = text(required=True)
    round = integer(required=True)
    before = one(FixtureState)
    after = one(FixtureState)
    in_play = flag("Its table may be playing it now.", required=True)
    link_ends = flag("Its table's token would stop working.", required=True)
    text = text(required=True)


class SeasonSummary(Answer):
    id = text(required=True)
    version = integer("Raised by any change to it or to its fixtures.", required=True)
    name = text(required=True, example="Spring")
    status = word("", (SCHEDULED, IN_PROGRESS, FINISHED), required=True)
    created_at = moment(required=True)
    champion = one(Entrant, "The winner of its last stage, consolations apart, while none clash.")


class Season(SeasonSummary):
    withdrawn = many(NamedEntrant, required=True)
    notices = many(Notice, required=True)
    stages = many(Stage, required=True)
    clock = one(Clock)
    changes = many(
        FixtureMove, f"Of a dry run: the first {MAX_CHANGES_SHOWN}, those in play first."
    )
    changes_left_out = integer("How many more there are.")


class SeasonList(Answer):
    items = many(SeasonSummary, "Newest first.", required=True)
    next = text(NEXT)
