"""Scores for pairings that a draw has ended: keeping one, and the admin's decision on it."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId, GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.common.text import read_note
from scorekeeper.league.final_scores import new_final_score
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.season import fixture_actions, old_pairings, scores
from scorekeeper.season.fixtures import fixture_address
from scorekeeper.season.game_tags import season_ref_of
from scorekeeper.season.old_pairings import DISMISS, LATE_RESOLUTIONS
from scorekeeper.season.season import COUNTED, OldPairing, SeasonEvent, SeasonUpdate
from scorekeeper.season.wording import score_line
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend, new_game_id, now
from scorekeeper.service.leagues import games
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.seasons.access import AuthorisedPairings, authorise_old_pairings
from scorekeeper.service.seasons.queries import season_view_of
from scorekeeper.service.seasons.token_format import fixture_resource
from scorekeeper.service.seasons.write import SeasonWrite, season_write, write_in_season
from scorekeeper.store import leagues
from scorekeeper.store.leagues import LeagueRow


def read_old_pairing(
    backend: Backend, league_id: str, fixture_id: FixtureId, caller: Caller
) -> Json:
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        found = authorise_old_pairings(backend, connection, row, fixture_id, caller, Right.WATCH)
        return season_view_of(connection, found.row, found.stored).old_pairing(found.pairings[0])


def keep_late_result(call: Call, fixture_id: FixtureId, request: LeagueGameRequest) -> WriteResult:
    """Keep one score for an old pairing. It counts nowhere until the admin says so."""

    def authorise(connection: Connection, row: LeagueRow | None) -> AuthorisedPairings:
        return authorise_old_pairings(
            call.backend, connection, row, fixture_id, call.caller, Right.SCORE
        )

    with write_in_season(call, fixture_address(fixture_id)[0], authorise) as (league, found):
        write = SeasonWrite(league, found.stored)
        pairing, score = _pairing_meant(write, found.pairings, request)
        league.key_scope = fixture_resource(league.id, found.stored.id, pairing.fixture)
        kept = pairing.fixture.result
        if league.is_retry() or (kept and scores.agrees(kept, score)):
            return WriteResult(write.season_view.old_pairing(pairing))
        if kept:
            line = score_line(pairing.fixture, write.name_of)
            detail = f"This table has sent a score already: {line}."
            raise Refusal("result_conflict", f"{detail} If that is wrong, tell the organiser.")
        plan = write.season.stage(pairing.fixture.stage).plan
        whole = scores.with_people(plan, pairing.fixture, score)
        checked = new_final_score(GameId(""), 0, whole, league.roster_editor, now())
        game, note = (
            fixture_actions.fixture_game_of(checked),
            read_note(request.note or "", ("note",)),
        )
        write.apply(
            old_pairings.keep_score(write.season, pairing, game, note or None, write.name_of)
        )
        saved = old_pairings.late_result(write.season, write.season.late_results_made)
        return WriteResult(write.season_view.old_pairing(saved), True)


def resolve_late_result(call: Call, season_id: str, number: int, resolution: str) -> Json:
    """Count a late result or dismiss it, and return the season."""
    with season_write(call, season_id) as write:
        write.decide(lambda: _resolved(write, number, resolution))
        # The admin has just chosen this game over the draw, so its clash needs no second decision.
        counted = [fixture for fixture in write.season.clashing() if _is_new(write, fixture.games)]
        write.apply(fixture_actions.resolve_clashes(write.season, counted, "keep", write.name_of))
        view = write.season_view
    return view.whole()


def _is_new(write: SeasonWrite, game_ids: Sequence[GameId]) -> bool:
    return any(old is None and new.id in game_ids for old, new in write.league.saved)


def _resolved(write: SeasonWrite, number: int, resolution: str) -> SeasonUpdate | None:
    check_choice("The resolution", resolution, LATE_RESOLUTIONS, ("resolution",))
    pairing, name_of = old_pairings.late_result(write.season, number), write.name_of
    if resolution == DISMISS:
        return old_pairings.dismiss(write.season, pairing, name_of)
    if pairing.status == COUNTED:
        return None
    season, fixture = old_pairings.restore_pairing(write.season, pairing, name_of)
    stage = season.stage(fixture.stage)
    score = scores.as_request(pairing.fixture, fixture, pairing.note)
    request, season_ref = (
        scores.with_people(stage.plan, fixture, score),
        season_ref_of(write.stored.id, stage, fixture),
    )
    game = fixture_actions.fixture_game_of(
        games.start(write.league, request, new_game_id(), season_ref)
    )
    update = fixture_actions.record_game(season, fixture, game, name_of)
    assert update
    event = SeasonEvent("late_result_counted", "A late score was counted.", fixture.number)
    afresh = {stage.number: stage.last_round + 1}
    return SeasonUpdate(update.season, (event, *update.events), afresh)


def _pairing_meant(
    write: SeasonWrite, pairings: Sequence[OldPairing], request: LeagueGameRequest
) -> tuple[OldPairing, LeagueGameRequest]:
    """Find the newest pairing that has the sides which a score names, and check the score."""

    def read(pairing: OldPairing) -> tuple[OldPairing, LeagueGameRequest]:
        plan = write.season.stage(pairing.fixture.stage).plan
        return pairing, scores.read_score(plan, pairing.fixture, request, write.league.roster)

    for pairing in pairings:
        with suppress(Refusal):
            return read(pairing)
    return read(pairings[0])  # for its refusal
