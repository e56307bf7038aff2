"""A season in a league's export. Our own are trusted; this one may have been edited."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.text import read_name, read_note
from scorekeeper.game.setup import read_moment
from scorekeeper.league.archived_log import check
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.result_index import EVERY_GAME
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings import check_order
from scorekeeper.season import plan
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.game_tags import season_tags
from scorekeeper.season.merges import apply_merges, members_in
from scorekeeper.season.plan import KNOCKOUTS, ROTATING
from scorekeeper.season.plan_checks import feasible, read_plan
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import redraw_season
from scorekeeper.season.season import Season, Stage, StoredSeason
from scorekeeper.season.standings import SeasonStandings
from scorekeeper.season.views import SeasonView, fixture_address, fixture_id

# A late entry can add rounds and fixtures to those that were planned.
_MAX_ROUNDS, _MAX_FIXTURES = 4 * plan.MAX_ENTRANTS, 4 * plan.MAX_FIXTURES
_MAX_NUMBER = 500_000_000  # leaves room within the nine digits of an id or a cursor


class ArchivedSeason(Struct):
    id: str
    version: int
    season: Season


def restore_season(
    archived: ArchivedSeason, number: int, entries: Mapping[str, LeagueGame], roster: Roster
) -> StoredSeason:
    """`entries` are the restored games, by the ids that they had in the export."""
    season = archived.season
    check(fixture_address(fixture_id(archived.id, 1))[0] == archived.id, "its id is unfit")
    counts = (archived.version, season.fixtures_made, season.stages_made)
    check(all(0 <= count <= _MAX_NUMBER for count in counts), "a number is too large")
    _check_season(season, roster)
    games = [game_id for fixture in season.fixtures() for game_id in fixture.games]
    check(len(games) == len({*games} & entries.keys()), "a game is missing, or in two fixtures")
    for game_id, tag in season_tags(archived.id, season).items():
        league_game = entries[game_id]
        fits = len(league_game.result.sides) == 2 and tag.apply_to(league_game) == league_game
        check(fits, f"the game {game_id} does not fit its fixture")
    stored = StoredSeason(archived.id, number, archived.version, with_games(season, entries))
    _try_out(stored, roster)
    return stored


def with_games(season: Season, entries: Mapping[str, LeagueGame]) -> Season:
    """With its copy of each game's id and result taken afresh."""

    def afresh(fixture: Fixture) -> Fixture:
        play = fixture.play and fixture_game_of(entries[fixture.play.game_id])
        set_aside = tuple(entries[game].id for game in fixture.set_aside)
        of_others = tuple(entries[game].id for game in fixture.of_other_sides)
        return replace(fixture, play=play, set_aside=set_aside, of_other_sides=of_others)

    stages = (
        replace(stage, fixtures=tuple(map(afresh, stage.fixtures))) for stage in season.stages
    )
    return replace(season, stages=tuple(stages))


def _check_season(season: Season, roster: Roster) -> None:
    read_name(season.name, ())
    _check_times(season.created_at)
    check_order(season.tie_breaks, ())
    check(0 < len(season.stages) <= plan.MAX_STAGES, "it has no stages, or too many")
    check(season.size <= _MAX_FIXTURES, "it has too many fixtures")
    known = roster.players.all.keys() | roster.teams.all.keys()
    check(members_in(season) <= known, "it names someone who is not on the roster")
    stages, fixtures = [s.number for s in season.stages], [f.number for f in season.fixtures()]
    for numbers, last in ((stages, season.stages_made), (fixtures, season.fixtures_made)):
        check(len({n for n in numbers if 0 < n <= last}) == len(numbers), "a number is repeated")
    plans = [stage.plan for stage in season.stages]
    for at, stage in enumerate(season.stages):
        _check_times(stage.plan.starts_at, stage.plan.ends_at, *stage.plan.round_starts)
        feasible(read_plan(stage.plan, roster), plans[:at], plans[at + 1 :])
        check(len(stage.entrants) <= plan.MAX_ENTRANTS, "a stage has too many entrants")
        for fixture in stage.fixtures:
            _check_fixture(stage, fixture)


def _check_fixture(stage: Stage, fixture: Fixture) -> None:
    full = 2 if stage.plan.format == ROTATING else 1
    sizes = {len(side.entrants) for side in fixture.sides}
    check(
        fixture.stage == stage.number
        and 0 < fixture.round <= _MAX_ROUNDS
        and 0 <= (fixture.table or 0) <= _MAX_NUMBER
        and _has_its_shape(stage, fixture)
        and (not fixture.is_game or sizes <= {0, full})
        and (not fixture.play or (fixture.is_game and sizes == {full})),
        f"fixture {fixture.number} does not fit its stage",
    )
    _check_times(fixture.starts_at)
    for text in (fixture.title, fixture.dispute.reason if fixture.dispute else ""):
        read_note(text, ())


def _check_times(*moments: datetime | None) -> None:
    for moment in filter(None, moments):
        check(moment.tzinfo is not None, "a time has no offset")
        read_moment(moment)


def _has_its_shape(stage: Stage, fixture: Fixture) -> bool:
    """Only a knockout has sides that are not known yet."""
    sides = fixture.sides
    if stage.plan.format in KNOCKOUTS:
        return len(sides) == 2 and all(side.source and side.origin for side in sides)
    return len(sides) in (1, 2) and all(side.entrants and not side.vacant for side in sides)


def _try_out(stored: StoredSeason, roster: Roster) -> None:
    """What would fail on every later request fails now instead."""
    redraw_season(stored.season, final_places)
    apply_merges(stored.season, roster)
    season_view = SeasonView(stored, roster, "")
    season_view.whole()
    for fixture in stored.season.fixtures():
        season_view.fixture(fixture)
    for stage in stored.season.stages:
        table = SeasonStandings(stored.season, replace(EVERY_GAME, stage=stage.plan.name))
        list(table.rows(table.tally(()), roster.name_of, None))
