"""A season in a league's export. Our own are trusted; this one may have been edited."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Raw, Struct
from msgspec.structs import replace

from scorekeeper.common.json_parts import JsonPart
from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.sharing import Sharing
from scorekeeper.common.text import read_name, read_note
from scorekeeper.game.setup import read_moment
from scorekeeper.league.archived_log import check
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.result_index import EVERY_GAME
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.league.standings import check_order
from scorekeeper.season import plan
from scorekeeper.season.encoding import decode_season
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture, fixture_address, fixture_id
from scorekeeper.season.game_tags import season_tags
from scorekeeper.season.merges import apply_merges, members_in
from scorekeeper.season.plan import KNOCKOUTS, ROTATING
from scorekeeper.season.plan_checks import feasible, read_plan
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import redraw_season
from scorekeeper.season.season import LATE_STATUSES, UNREPORTED, Season, SignUp, Stage, StoredSeason
from scorekeeper.season.standings import SeasonStandings
from scorekeeper.season.views import SeasonView

# A late entry can add rounds and fixtures to those that were planned.
_MAX_ROUNDS, _MAX_FIXTURES = 4 * plan.MAX_ENTRANTS, 4 * plan.MAX_FIXTURES
_MAX_NUMBER = 500_000_000  # leaves room within the nine digits of an id or a cursor
MAX_SEASON_TOKENS = 2_000_000


class ArchivedSeason(Struct):
    id: str
    version: int
    season: Season


class _UnreadSeason(Struct):
    id: str
    version: int
    season: Raw


def read_season(part: JsonPart) -> ArchivedSeason:
    """Decode one of an export's seasons, if it is small enough to hold."""
    unread = part.decode(_UnreadSeason, MAX_SEASON_TOKENS)
    return ArchivedSeason(unread.id, unread.version, decode_season(unread.season))


def restore_season(
    archived: ArchivedSeason, number: int, league_games: Mapping[str, LeagueGame], roster: Roster
) -> StoredSeason:
    """Check an exported season. The restored `league_games` are under their ids in the export."""
    season = archived.season
    check(fixture_address(fixture_id(archived.id, 1))[0] == archived.id, "its id is unfit")
    counts = (
        archived.version,
        season.fixtures_made,
        season.stages_made,
        season.late_results_made,
        season.sign_up.entries_made,
    )
    check(all(0 <= count <= _MAX_NUMBER for count in counts), "a number is too large")
    pause()
    _check_season(season, roster)
    games = [game_id for fixture in season.fixtures() for game_id in fixture.games]
    check(
        len(games) == len({*games} & league_games.keys()), "a game is missing, or in two fixtures"
    )
    for game_id, tag in paced(season_tags(archived.id, season).items()):
        league_game = league_games[game_id]
        fits = len(league_game.result.sides) == 2 and tag.apply_to(league_game) == league_game
        check(fits, f"the game {game_id} does not fit its fixture")
    stored = StoredSeason(archived.id, number, archived.version, with_games(season, league_games))
    _try_out(stored, roster)
    return stored


def as_seasons_see(league_game: LeagueGame, shared: Sharing) -> LeagueGame:
    """Keep only what `restore_season` needs of a game, since it holds every fixture's at once."""
    result = league_game.result.sharing_parts(shared)
    return LeagueGame(result, shared(league_game.source), (), ending=shared(league_game.ending))


def with_games(season: Season, league_games: Mapping[str, LeagueGame]) -> Season:
    """Return the season with its copy of each game's id and result taken afresh."""

    def afresh(fixture: Fixture) -> Fixture:
        own = tuple(fixture_game_of(league_games[game.game_id]) for game in fixture.own_games)
        starts = {league_games[game].id: totals for game, totals in fixture.starting_totals.items()}
        set_aside = tuple(league_games[game].id for game in fixture.set_aside)
        of_others = tuple(league_games[game].id for game in fixture.of_other_sides)
        surplus = tuple(fixture_game_of(league_games[game.game_id]) for game in fixture.surplus)
        new = replace(fixture.with_games(own), starting_totals=starts, surplus=surplus)
        new = replace(new, set_aside=set_aside, of_other_sides=of_others)
        return fixture if new == fixture else new  # so that a large season is not held twice

    stages = (
        replace(stage, fixtures=tuple(map(afresh, paced(stage.fixtures))))
        for stage in season.stages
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
        for fixture in paced(stage.fixtures):
            _check_fixture(stage, fixture)
        check(
            all(0 <= first <= _MAX_ROUNDS for first in stage.first_rounds.values()),
            "a round is unfit",
        )
    _check_old_pairings(season)
    _check_sign_up(season.sign_up)
    if clock := season.clock:
        _check_times(clock.ends_at)
        day = plan.MAX_GAME_MINUTES
        fits = 0 < clock.minutes <= day and 0 <= clock.seconds_left <= day * 60
        check(fits and clock.stage in stages, "its clock is unfit")


def _check_old_pairings(season: Season) -> None:
    stages = {stage.number: stage for stage in season.stages}
    for pairing in season.old_pairings:
        fixture = pairing.fixture
        is_sound = fixture.is_game and all(side.entrants for side in fixture.sides)
        is_sound &= pairing.status in LATE_STATUSES and fixture.stage in stages
        is_sound &= fixture.has_started != (pairing.status == UNREPORTED)
        check(is_sound and 0 < fixture.number <= season.fixtures_made, "an old pairing is unfit")
        _check_fixture(stages[fixture.stage], fixture)
        _check_times(*(game.played_at for game in fixture.own_games))
        read_note(pairing.note or "", ())


def _check_sign_up(sign_up: SignUp) -> None:
    numbers = {
        entry.number for entry in sign_up.entries if 0 < entry.number <= sign_up.entries_made
    }
    check(len(numbers) == len(sign_up.entries) <= plan.MAX_ENTRIES, "its entries are misnumbered")
    check(0 < sign_up.capacity <= plan.MAX_ENTRANTS, "its capacity is unfit")
    for entry in sign_up.entries:
        _check_times(entry.created_at)
        for text in (entry.name, entry.note):
            read_note(text, ())
        for name in entry.players:
            read_name(name, ())


def _check_fixture(stage: Stage, fixture: Fixture) -> None:
    full = 2 if stage.plan.format == ROTATING else 1
    sizes = {len(side.entrants) for side in fixture.sides}
    check(
        fixture.stage == stage.number
        and 0 < fixture.round <= _MAX_ROUNDS
        and 0 <= (fixture.table or 0) <= _MAX_NUMBER
        and fixture.best_of in plan.BEST_OF
        and len(fixture.earlier_games) + len(fixture.surplus) <= 2 * (fixture.best_of - 1)
        and all(fixture.play and game.game_id in fixture.set_aside for game in fixture.surplus)
        and all(len(side.lineup) == full for side in fixture.sides if side.credits_lineup)
        and _has_its_shape(stage, fixture)
        and (not fixture.is_game or sizes <= {0, full})
        and (not fixture.has_started or (fixture.is_game and sizes == {full})),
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
    """Say whether a fixture's sides fit its format. Only a knockout's may be unknown."""
    sides = fixture.sides
    if stage.plan.format in KNOCKOUTS:
        return len(sides) == 2 and all(side.source and side.origin for side in sides)
    return len(sides) in (1, 2) and all(side.entrants and not side.vacant for side in sides)


def _try_out(stored: StoredSeason, roster: Roster) -> None:
    """Draw and show the season, so that what would fail on every later request fails now."""
    redraw_season(stored.season, final_places)
    apply_merges(stored.season, roster)
    pause()
    season_view = SeasonView(stored, roster, LeagueSettings())
    season_view.whole()
    for fixture in paced(stored.season.fixtures()):
        season_view.fixture(fixture)
    for pairing in stored.season.old_pairings:
        season_view.old_pairing(pairing)
    for stage in paced(stored.season.stages):
        table = SeasonStandings(stored.season, replace(EVERY_GAME, stage=stage.plan.name))
        list(table.rows(table.tally(()), roster.name_of, None))
