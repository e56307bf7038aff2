"""A fixture's game and result: starting, reporting, correcting, settling and setting aside."""

from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import FINISHED
from scorekeeper.league.league_game import FINAL_SCORE, LeagueGame
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.season import fixture_actions, lineups
from scorekeeper.season.game_tags import season_ref_of
from scorekeeper.season.wording import score_line, whereabouts
from scorekeeper.service.access import Right
from scorekeeper.service.backend import new_game_id
from scorekeeper.service.call import Call
from scorekeeper.service.leagues import games
from scorekeeper.service.leagues.game_sync import check_unlocked, save_league_game
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.seasons.fixtures import FixtureWrite, fixture_write
from scorekeeper.service.seasons.tokens import FIXTURE


def start(call: Call, fixture_id: FixtureId, first_dealer: int | None = None) -> WriteResult:
    """A second phone gets the same game."""
    with fixture_write(call, fixture_id, Right.SCORE) as write:
        fixture, league, is_retry = write.fixture, write.league, write.league.is_retry()
        if fixture.play and fixture.play.source != FINAL_SCORE:
            return WriteResult(games.game_view(league, write.league_game, True))
        write.check_version(fixture)
        if fixture.play:
            raise _conflict(write, "There is no game to score.")
        if is_retry:
            raise Refusal("not_found", "The game that this request began has been set aside since.")
        fixture_actions.check_playable(write.season, fixture)
        league_game = _new_game(
            write, lineups.new_game_request(write.plan, fixture, league.roster, first_dealer)
        )
        _record(write, league_game)
        return WriteResult(games.game_view(league, league_game, True), True)


def report(call: Call, fixture_id: FixtureId, request: LeagueGameRequest, correct: bool) -> Json:
    with fixture_write(call, fixture_id, Right.SCORE) as write:
        if correct and write.league.grant.role == FIXTURE:
            raise Refusal("forbidden", "A table cannot correct its result. Dispute it instead.")
        if write.league.is_retry():
            return write.view()
        fixture, score = write.fixture, _new_score(write, request)
        if score is None:
            if correct and _put_details(write, request):
                write.check_version(fixture, needed=True)
            return write.view()
        write.check_version(fixture, needed=correct)
        if not correct and fixture.play and (fixture.dispute or fixture.play.status == FINISHED):
            raise _conflict(write, "If that is wrong, dispute it, or have it corrected.")
        _put_score(write, score, ruling=write.by_admin and fixture.dispute is not None)
        return write.view()


def settle(call: Call, fixture_id: FixtureId, request: LeagueGameRequest) -> Json:
    """Without a score, the one that was disputed stands."""
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        fixture = write.fixture
        if write.league.is_retry():
            return write.view()
        score = _new_score(write, request) if request.sides or request.winner is not None else None
        if score or fixture.dispute:
            write.check_version(fixture)
        if score and not fixture.dispute:
            detail = f"{whereabouts(write.season, fixture)} is not disputed."
            raise Refusal("no_dispute", f"{detail} To change its result, correct it.")
        if score:
            _put_score(write, score, ruling=True)
        elif fixture.dispute:
            _put_details(write, request)
            write.apply(fixture_actions.uphold(write.season, write.fixture, write.name_of))
            _lock_if_settled(write)
        return write.view()


def set_aside(call: Call, fixture_id: FixtureId) -> Json:
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        if not write.league.is_retry() and write.fixture.play:
            write.check_version(write.fixture, needed=True)
            write.apply(fixture_actions.clear_game(write.season, write.fixture, write.name_of))
        return write.view()


def _new_score(write: FixtureWrite, request: LeagueGameRequest) -> LeagueGameRequest | None:
    """None if it is recorded already."""
    fixture = write.fixture
    fixture_actions.check_playable(write.season, fixture)
    score = fixture_actions.read_score(write.plan, fixture, request, write.league.roster)
    return None if fixture.play and fixture_actions.agrees(fixture.play, score) else score


def _put_score(write: FixtureWrite, score: LeagueGameRequest, ruling: bool) -> None:
    """A game with hands is never overwritten: a final score takes its place, and it is kept."""
    league, old = write.league, write.league_game if write.fixture.play else None
    if old:
        check_unlocked(old, league.grant)
    if old and not old.has_hands:
        league_game = games.correct(league, old, score)
    else:
        league_game = _new_game(
            write, fixture_actions.with_people(write.plan, write.fixture, score)
        )
        league_game = save_league_game(
            league, league_game, replace(league_game, locked=bool(old and old.locked))
        )
    _record(write, league_game, ruling)
    if ruling:
        _lock_if_settled(write)


def _put_details(write: FixtureWrite, request: LeagueGameRequest) -> bool:
    """The time and the note of a game whose score stands. Returns whether either changed."""
    old = write.league_game
    new = games.correct(
        write.league, old, LeagueGameRequest(played_at=request.played_at, note=request.note)
    )
    _record(write, new)
    return new != old


def _new_game(write: FixtureWrite, request: LeagueGameRequest) -> LeagueGame:
    season_ref = season_ref_of(
        write.stored.id, write.season.stage(write.fixture.stage), write.fixture
    )
    return games.start(write.league, request, new_game_id(), season_ref)


def _record(write: FixtureWrite, league_game: LeagueGame, ruling: bool = False) -> None:
    play = fixture_actions.fixture_game_of(league_game)
    write.apply(
        fixture_actions.record_game(write.season, write.fixture, play, write.name_of, ruling)
    )


def _lock_if_settled(write: FixtureWrite) -> None:
    """Otherwise the table could undo the admin's decision by correcting a hand."""
    if write.fixture.ruled:
        league_game = write.league_game
        save_league_game(write.league, league_game, replace(league_game, locked=True))


def _conflict(write: FixtureWrite, advice: str) -> Refusal:
    line = score_line(write.fixture, write.name_of)
    refusal = Refusal("result_conflict", f"It is already recorded that {line}. {advice}")
    refusal.members["fixture"] = write.view()
    return refusal
