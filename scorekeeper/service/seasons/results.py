"""A fixture's games and result: starting, reporting, correcting, settling and setting aside."""

from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import FINISHED
from scorekeeper.league.league_game import FINAL_SCORE, LeagueGame
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.results import SeasonRef
from scorekeeper.season import fixture_actions, lineups, scores
from scorekeeper.season.fixtures import WALKOVER, FixtureGame
from scorekeeper.season.game_tags import season_ref_of
from scorekeeper.season.wording import game_line, score_line, whereabouts
from scorekeeper.service.access import Call, Right, is_league_grant
from scorekeeper.service.backend import new_game_id
from scorekeeper.service.leagues import games
from scorekeeper.service.leagues.game_sync import check_unlocked, save_league_game
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.seasons.fixtures import FixtureWrite, fixture_write

_DISPUTE_IT = "If that is wrong, dispute it, or have it corrected."


def start(call: Call, fixture_id: FixtureId, first_dealer: int | None = None) -> WriteResult:
    """Begin a fixture's game, or a match's next one. A second phone gets the same game."""
    with fixture_write(call, fixture_id, Right.SCORE) as write:
        fixture, league, game_id = write.fixture, write.league, new_game_id()
        game = fixture.open_game or (None if fixture.awaits_result else fixture.result)
        # A retry must not open the next game of a match, so the key keeps the game that it got.
        earlier = league.earlier_result(game.game_id if game else game_id)
        game = next((each for each in fixture.own_games if each.game_id == earlier), game)
        if game and game.source != FINAL_SCORE:
            return WriteResult(games.game_view(league, league.league_game(game.game_id), True))
        write.check_version(fixture)
        if game:
            raise _conflict(write, "There is no game to score.")
        if earlier is not None:
            raise Refusal("not_found", "The game that this request began has been set aside since.")
        fixture_actions.check_playable(write.season, fixture)
        request = lineups.new_game_request(write.plan, fixture, league.roster, first_dealer)
        league_game = games.start(league, request, game_id, _season_ref(write))
        _record(write, league_game, len(fixture.own_games) + 1)
        return WriteResult(games.game_view(league, league_game, True), True)


def report(
    call: Call,
    fixture_id: FixtureId,
    request: LeagueGameRequest,
    correct: bool,
    number: int | None = None,
) -> Json:
    """Report or `correct` a fixture's game `number`. Without one, a match can only be forfeited."""
    with fixture_write(call, fixture_id, Right.SCORE) as write:
        if correct and not is_league_grant(write.league.grant):
            raise Refusal("forbidden", "A table cannot correct its result. Dispute it instead.")
        if write.league.is_retry():
            return write.view()
        fixture, score = write.fixture, _read_score(write, request)
        concedes = number is None and fixture.best_of > 1
        number = _number_of_the_forfeit(write, score) if concedes else _check_number(write, number)
        old = _game(write, number)
        if old and scores.agrees(old, score):
            if correct and _put_details(write, old, request):
                write.check_version(fixture, needed=True)
            return write.view()
        write.check_version(fixture, needed=correct)
        if old and not correct and (fixture.dispute or old.status == FINISHED):
            raise _conflict(write, _DISPUTE_IT, old)
        ruling = bool(write.by_admin and fixture.dispute and (old or concedes))
        _put_score(write, score, number, ruling, concedes)
        return write.view()


def settle(
    call: Call, fixture_id: FixtureId, request: LeagueGameRequest, number: int | None = None
) -> Json:
    """End a dispute with the true score of one game, by default the latest, or as it stands."""
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        fixture, score = write.fixture, None
        if write.league.is_retry():
            return write.view()
        finished = [n for n, game in enumerate(fixture.own_games, 1) if game.status == FINISHED]
        number = max(finished, default=1) if number is None else _check_number(write, number)
        old = _game(write, number)
        if request.sides or request.winner is not None:
            score = _read_score(write, request)
            score = None if old and scores.agrees(old, score) else score
        if score or fixture.dispute:
            write.check_version(fixture)
        if score and not fixture.dispute:
            detail = f"{whereabouts(write.season, fixture)} is not disputed."
            raise Refusal("no_dispute", f"{detail} To change its result, correct it.")
        if score:
            _put_score(write, score, number, ruling=True)
        elif fixture.dispute:
            if old:
                _put_details(write, old, request)
            write.apply(fixture_actions.uphold(write.season, write.fixture, write.name_of))
            _lock_finished_games(write)
        return write.view()


def set_aside(call: Call, fixture_id: FixtureId, number: int | None = None) -> Json:
    """Set aside a fixture's game `number`, or all of its games."""
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        fixture, game = write.fixture, None if number is None else _game(write, number)
        if not write.league.is_retry() and fixture.has_started and (game or number is None):
            write.check_version(fixture, needed=True)
            game_id = game.game_id if game else None
            write.apply(fixture_actions.clear_game(write.season, fixture, write.name_of, game_id))
        return write.view()


def _game(write: FixtureWrite, number: int) -> FixtureGame | None:
    own = write.fixture.own_games
    return own[number - 1] if 0 < number <= len(own) else None


def _check_number(write: FixtureWrite, number: int | None) -> int:
    """Refuse a game that the fixture does not have, and cannot have next."""
    fixture, where = write.fixture, whereabouts(write.season, write.fixture)
    number, played = 1 if number is None else number, len(fixture.own_games)
    if (
        not 0
        < number
        <= max(played, fixture.best_of + sum(g.winner is None for g in fixture.own_games))
    ):
        raise Refusal("not_found", f"{where} has no game {number}.")
    if number > played and fixture.has_started and not fixture.awaits_result:
        raise _conflict(write, f"There is no game {number} to play.")
    if number > played + 1 or (number > played and fixture.open_game):
        waiting = (
            fixture.own_games.index(fixture.open_game) + 1 if fixture.open_game else played + 1
        )
        raise Refusal("out_of_sequence", f"{where} needs the result of game {waiting} first.")
    return number


def _number_of_the_forfeit(write: FixtureWrite, score: LeagueGameRequest) -> int:
    """Return the place among a match's games of a forfeit that ends it."""
    fixture = write.fixture
    if not any(side.forfeit for side in score.sides):
        detail = f"{whereabouts(write.season, fixture)} is the best of {fixture.best_of}."
        raise Refusal("reported_by_game", f"{detail} Report each of its games.", ("sides",))
    if fixture.conceded:
        return len(fixture.own_games)
    if fixture.has_started and not fixture.awaits_result:
        raise _conflict(write, "To make it a forfeit, set its last game aside first.")
    if fixture.open_game:
        check_unlocked(write.league.league_game(fixture.open_game.game_id), write.league.grant)
    return len(fixture.own_games) + 1


def _read_score(write: FixtureWrite, request: LeagueGameRequest) -> LeagueGameRequest:
    """Check a score. A walkover takes one, since its table may have played before the news came."""
    if write.fixture.status != WALKOVER:
        fixture_actions.check_playable(write.season, write.fixture)
    return scores.read_score(write.plan, write.fixture, request, write.league.roster)


def _put_score(
    write: FixtureWrite, score: LeagueGameRequest, number: int, ruling: bool, concedes: bool = False
) -> None:
    """Record a final score. A game with hands is not overwritten, but set aside for a new one."""
    league, fixture, game = write.league, write.fixture, _game(write, number)
    is_whole = fixture.best_of == 1 or concedes or (fixture.conceded and game is fixture.result)
    if not is_whole and all(side.forfeit for side in score.sides):
        detail = "Both sides can forfeit the whole match, but not one of its games."
        raise Refusal("no_winner", detail, ("sides",))
    old = league.league_game(game.game_id) if game else None
    if old:
        check_unlocked(old, league.grant)
    if old and not old.has_hands:
        new = games.correct(league, old, score)
    else:
        request = scores.with_people(write.plan, fixture, score)
        new = games.start(league, request, new_game_id(), _season_ref(write))
        new = save_league_game(league, new, replace(new, locked=bool(old and old.locked)))
    _record(write, new, number, ruling, concedes)
    if ruling:
        _lock_finished_games(write)


def _put_details(write: FixtureWrite, game: FixtureGame, request: LeagueGameRequest) -> bool:
    """Change the time and the note of a game whose score stands. Say whether either changed."""
    old = write.league.league_game(game.game_id)
    details = LeagueGameRequest(played_at=request.played_at, note=request.note)
    new = games.correct(write.league, old, details)
    _record(write, new)
    return new != old


def _season_ref(write: FixtureWrite) -> SeasonRef:
    return season_ref_of(write.stored.id, write.season.stage(write.fixture.stage), write.fixture)


def _record(
    write: FixtureWrite,
    league_game: LeagueGame,
    number: int | None = None,
    ruling: bool = False,
    concedes: bool = False,
) -> None:
    game, season = fixture_actions.fixture_game_of(league_game), write.season
    write.apply(
        fixture_actions.record_game(
            season, write.fixture, game, write.name_of, ruling, number, concedes
        )
    )


def _lock_finished_games(write: FixtureWrite) -> None:
    """Lock what the admin has settled, or a table could undo the decision by correcting a hand."""
    for game in write.fixture.own_games:
        if game.status == FINISHED:
            league_game = write.league.league_game(game.game_id)
            save_league_game(write.league, league_game, replace(league_game, locked=True))


def _conflict(write: FixtureWrite, advice: str, game: FixtureGame | None = None) -> Refusal:
    fixture, name_of = write.fixture, write.name_of
    line = game_line(fixture, game, name_of) if game else score_line(fixture, name_of)
    refusal = Refusal("result_conflict", f"It is already recorded that {line}. {advice}")
    refusal.members["fixture"] = write.view()
    return refusal
