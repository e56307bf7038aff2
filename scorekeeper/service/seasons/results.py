"""A fixture's game and result: starting, reporting, correcting, settling and setting aside."""

from msgspec.structs import replace

from scorekeeper.game.ledger import FINISHED
from scorekeeper.game.pages import Json
from scorekeeper.league.entries import FINAL_SCORE, Entry
from scorekeeper.league.submissions import Submission
from scorekeeper.rules.refusal import Refusal
from scorekeeper.season import scores, sitting, tables
from scorekeeper.season.marks import occasion_of
from scorekeeper.season.wording import score_line, whereabouts
from scorekeeper.service.access import Right
from scorekeeper.service.backend import new_id
from scorekeeper.service.leagues import games
from scorekeeper.service.leagues.following import check_unlocked, revise
from scorekeeper.service.leagues.games import Answer
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.seasons.fixtures import FixtureWrite, fixture_write
from scorekeeper.service.seasons.organising import Call
from scorekeeper.service.seasons.tokens import FIXTURE


def start(call: Call, first_dealer: int | None = None) -> Answer:
    """A second phone gets the same game."""
    with fixture_write(call, Right.SCORE) as write:
        fixture, league, is_retry = write.fixture, write.league, write.is_retry()
        if fixture.play and fixture.play.source != FINAL_SCORE:
            return Answer(games.page_of(league, write.entry, True))
        check_version(call.tags, fixture.version, False, "fixture")
        if fixture.play:
            raise _conflict(write, "There is no game to score.")
        if is_retry:
            raise Refusal("not_found", "The game that this request began has been set aside since.")
        tables.check_playable(write.season, fixture)
        entry = _new_game(write, sitting.opening(write.plan, fixture, league.roster, first_dealer))
        _record(write, entry)
        return Answer(games.page_of(league, entry, True), True)


def report(call: Call, said: Submission, correct: bool) -> Json:
    with fixture_write(call, Right.SCORE) as write:
        if correct and write.league.grant.role == FIXTURE:
            raise Refusal("forbidden", "A table cannot correct its result. Dispute it instead.")
        if write.is_retry():
            return write.page()
        fixture, score = write.fixture, _new_score(write, said)
        if score is None:
            if correct and _put_details(write, said):
                check_version(call.tags, fixture.version, True, "fixture")
            return write.page()
        check_version(call.tags, fixture.version, correct, "fixture")
        if not correct and fixture.play and (fixture.dispute or fixture.play.status == FINISHED):
            raise _conflict(write, "If that is wrong, dispute it, or have it corrected.")
        _put_score(write, score, ruling=write.by_admin and fixture.dispute is not None)
        return write.page()


def settle(call: Call, said: Submission) -> Json:
    """Without a score, the one that was disputed stands."""
    with fixture_write(call, Right.ADMIN) as write:
        fixture = write.fixture
        if write.is_retry():
            return write.page()
        score = _new_score(write, said) if said.sides or said.winner is not None else None
        if score or fixture.dispute:
            check_version(call.tags, fixture.version, False, "fixture")
        if score and not fixture.dispute:
            detail = f"{whereabouts(write.season, fixture)} is not disputed."
            raise Refusal("no_dispute", f"{detail} To change its result, correct it.")
        if score:
            _put_score(write, score, ruling=True)
        elif fixture.dispute:
            _put_details(write, said)
            write.apply(tables.uphold(write.season, write.fixture, write.name_of))
            _lock_if_settled(write)
        return write.page()


def set_aside(call: Call) -> Json:
    with fixture_write(call, Right.ADMIN) as write:
        if not write.is_retry() and write.fixture.play:
            check_version(call.tags, write.fixture.version, True, "fixture")
            write.apply(tables.clear_play(write.season, write.fixture, write.name_of))
        return write.page()


def _new_score(write: FixtureWrite, said: Submission) -> Submission | None:
    """None if it is recorded already."""
    fixture = write.fixture
    tables.check_playable(write.season, fixture)
    score = scores.read_score(write.plan, fixture, said, write.league.roster)
    return None if fixture.play and scores.agrees(fixture.play, score) else score


def _put_score(write: FixtureWrite, score: Submission, ruling: bool) -> None:
    """A game with hands is never overwritten: a final score takes its place, and it is kept."""
    league, old = write.league, write.entry if write.fixture.play else None
    if old:
        check_unlocked(old, league.grant)
    if old and not old.has_hands:
        entry = games.correct(league, old, score)
    else:
        entry = _new_game(write, scores.with_people(write.plan, write.fixture, score))
        entry = revise(league, entry, replace(entry, locked=bool(old and old.locked)))
    _record(write, entry, ruling)
    if ruling:
        _lock_if_settled(write)


def _put_details(write: FixtureWrite, said: Submission) -> bool:
    """The time and the note of a game whose score stands. Returns whether either changed."""
    old = write.entry
    new = games.correct(write.league, old, Submission(played_at=said.played_at, note=said.note))
    _record(write, new)
    return new != old


def _new_game(write: FixtureWrite, said: Submission) -> Entry:
    occasion = occasion_of(write.kept.id, write.season.stage(write.fixture.stage), write.fixture)
    return games.start(write.league, said, new_id("g"), occasion)


def _record(write: FixtureWrite, entry: Entry, ruling: bool = False) -> None:
    play = tables.play_of(entry)
    write.apply(tables.record_play(write.season, write.fixture, play, write.name_of, ruling))


def _lock_if_settled(write: FixtureWrite) -> None:
    """Otherwise the table could undo the admin's decision by correcting a hand."""
    if write.fixture.ruled:
        entry = write.entry
        revise(write.league, entry, replace(entry, locked=True))


def _conflict(write: FixtureWrite, advice: str) -> Refusal:
    line = score_line(write.fixture, write.name_of)
    refusal = Refusal("result_conflict", f"It is already recorded that {line}. {advice}")
    refusal.members["fixture"] = write.page()
    return refusal
