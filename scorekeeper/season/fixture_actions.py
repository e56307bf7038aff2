"""What can be done to one fixture: record or clear its result, dispute it, move it, line it up."""

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from scorekeeper.common.ids import GameId, PlayerId
from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.text import read_note
from scorekeeper.common.words import count, series
from scorekeeper.game.game import FINISHED
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.season.fixtures import (
    BYE,
    CANCELLED,
    WAITING,
    WALKOVER,
    Dispute,
    Fixture,
    FixtureGame,
)
from scorekeeper.season.lineups import UsualTotals
from scorekeeper.season.notices import odd_scores
from scorekeeper.season.plan import (
    KNOCKOUTS,
    MAX_NAMES_ADDED,
    MAX_REPLAYS,
    MAX_TABLE,
    ROTATING,
)
from scorekeeper.season.plan_checks import impossible, read_time
from scorekeeper.season.season import OldPairing, Season, SeasonEvent, SeasonUpdate
from scorekeeper.season.views import CREDITS, SUBSTITUTES
from scorekeeper.season.wording import (
    NameOf,
    game_line,
    meeting,
    score_line,
    side_name,
    whereabouts,
)

REPLAY = "replay"
RESOLUTIONS = ("keep", REPLAY)
_UNPLAYABLE = {
    WAITING: "is still waiting for its sides",
    BYE: "is a bye",
    WALKOVER: "is a walkover, since a side has withdrawn",
    CANCELLED: "is not to be played",
}


def fixture_game_of(league_game: LeagueGame) -> FixtureGame:
    """Copy a game for its fixture. Totals wait for the end, so that a hand changes no season."""
    result = league_game.result
    game = FixtureGame(result.id, result.played_at, result.status, league_game.source)
    if result.status != FINISHED:
        return game
    totals = tuple(side.total for side in result.sides)
    forfeited = tuple(at for at, side in enumerate(result.sides) if side.forfeited)
    game = replace(game, totals=totals, winner=result.winner, forfeited=forfeited)
    return replace(game, kind=result.kind, ending=league_game.ending)


def check_playable(season: Season, fixture: Fixture) -> None:
    """Refuse a fixture that is not to be played, or not yet."""
    if why := _UNPLAYABLE.get(fixture.status):
        raise Refusal("fixture_not_playable", f"{whereabouts(season, fixture)} {why}.")


def record_game(
    season: Season,
    fixture: Fixture,
    game: FixtureGame,
    name_of: NameOf,
    ruling: bool = False,
    number: int | None = None,
    concedes: bool = False,
) -> SeasonUpdate | None:
    """Put a game's latest state into its fixture, and decide the match again.

    A game that is new to the fixture becomes its game `number`, by default the first. One that
    had that place is set aside. If it `concedes` the match it comes last, and any unfinished game
    is set aside. A `ruling` ends a dispute. Games that come after the match is won are set aside,
    and come back if a correction makes them needed again.
    """
    games = [*fixture.own_games, *(() if concedes else fixture.surplus)]
    ids = [each.game_id for each in games]
    if concedes and game.game_id not in ids:
        games = [each for each in games if each.status == FINISHED]
        number = len(games) + 1
    at = ids.index(game.game_id) if game.game_id in ids else (number or 1) - 1
    old = games[at] if at < len(games) else None
    games[at : at + 1] = [game]
    needed = _up_to_the_decider(games, fixture.best_of)
    # A forfeit of the whole match comes last, and is not a game that was played.
    surplus = games[len(needed) : -1 if fixture.conceded or concedes else None]
    new = _with_games(fixture, needed, concedes, surplus=surplus)
    if ruling:
        new = _settled(new)
    elif old is None:  # what the admin settled was an earlier game
        new = replace(new, ruled=False)
    if new == fixture:
        return None
    line = game_line(fixture, game, name_of)
    if old and old.status == FINISHED:
        kind, line = "result_corrected", f"{line}. Before that, {game_line(fixture, old, name_of)}"
    else:
        kind = "fixture_changed" if old else "fixture_started"
        kind = "result_reported" if game.status == FINISHED else kind
    if new.best_of > 1 and not new.conceded:
        line = f"in game {at + 1}, {line}. Now {score_line(new, name_of)}"
    if more := len(new.surplus) - len(fixture.surplus):
        what = "set aside, as not needed" if more > 0 else "back in the match"
        line += f", with {count(abs(more), 'later game')} {what}"
    return _at_table(season, new, kind, line)


def clear_game(
    season: Season,
    fixture: Fixture,
    name_of: NameOf,
    game_id: GameId | None = None,
    deleted: bool = False,
) -> SeasonUpdate:
    """Set one of a fixture's games aside, or all of them, or forget one that was deleted.

    With no game left, the fixture is to be played again, by whoever the draw now has there.
    """
    gone = [game for game in fixture.own_games if game_id in (None, game.game_id)]
    left = [game for game in fixture.own_games if game not in gone]
    new = _with_games(fixture, left, concedes=False, deleted=game_id if deleted else None)
    line = game_line(fixture, gone[0], name_of) if len(gone) == 1 else score_line(fixture, name_of)
    text = f"the game was {'deleted' if deleted else 'set aside'} ({line})"
    new = replace(new, dispute=None, ruled=False)
    if left:
        return _at_table(season, new, "result_cleared", text)
    stage, new = season.stage(fixture.stage), replace(new, clash=None, accepted=None)
    update = _at_table(season, new, "result_cleared", text)
    playing = (other for other in stage.fixtures if other.open_game and other is not fixture)
    if stage.plan.format in KNOCKOUTS and any(other.table == fixture.table for other in playing):
        update = update._replace(season=season.with_fixture(replace(new, table=None)))
    return update._replace(afresh={fixture.stage: stage.last_round + 1})


def forget_game(season: Season, fixture: Fixture, game_id: GameId) -> SeasonUpdate:
    """Forget a game that was set aside, and has now been deleted."""
    set_aside, of_others = (
        tuple(game for game in games if game != game_id)
        for games in (fixture.set_aside, fixture.of_other_sides)
    )
    surplus = tuple(game for game in fixture.surplus if game.game_id != game_id)
    new = replace(fixture, set_aside=set_aside, of_other_sides=of_others, surplus=surplus)
    return SeasonUpdate(season.with_fixture(new), ())


def note_starting_totals(
    season: Season, fixture: Fixture, game_id: GameId, totals: tuple[int, ...], name_of: NameOf
) -> SeasonUpdate:
    """Keep, for the admin's notices, the totals that one of a fixture's games began at."""
    others = {game: each for game, each in fixture.starting_totals.items() if game != game_id}
    new = replace(fixture, starting_totals={**others, game_id: totals} if any(totals) else others)
    text = f"{meeting(fixture, name_of)} now begins at {totals[0]} to {totals[1]}"
    return _at_table(season, new, "fixture_changed", text)


def accept_scores(season: Season, fixture: Fixture, usual: UsualTotals) -> SeasonUpdate | None:
    """Say that a fixture's odd scores are right, which takes them out of the notices."""
    keys = tuple(score.key for score in odd_scores(fixture, usual))
    # Only the latest are kept, so that correcting and accepting cannot grow it without end.
    new = replace(
        fixture, accepted_scores=(*fixture.accepted_scores, *keys)[-4 * fixture.best_of :]
    )
    return _at_table(season, new, "score_accepted", "its score is right") if keys else None


def count_names_added(season: Season, fixture: Fixture, names: int) -> SeasonUpdate:
    """Charge a fixture for the names that its table has just added to the roster."""
    if fixture.names_added + names > MAX_NAMES_ADDED:
        detail = f"One table can add at most {MAX_NAMES_ADDED} names to the roster."
        raise Refusal("limit_reached", f"{detail} Ask the organiser to add this one.")
    new = replace(fixture, names_added=fixture.names_added + names)
    return SeasonUpdate(season.with_fixture(new), ())


def dispute(
    season: Season, fixture: Fixture, request: Dispute, by_admin: bool, name_of: NameOf
) -> SeasonUpdate | None:
    """Hold a fixture's result, or all of a match so far, out of the standings."""
    reason = read_note(request.reason, ("reason",))
    if request.side is not None:
        check_range("The side", request.side, 0, 1, ("side",))
    if fixture.dispute:
        return None
    if not _has_a_finished_game(fixture):
        raise Refusal("no_result", f"{whereabouts(season, fixture)} has no result to dispute.")
    if fixture.ruled and not by_admin:
        raise Refusal("result_settled", "The organiser has settled this result, so it stands.")
    who = "" if request.side is None else f" by {side_name(fixture.sides[request.side], name_of)}"
    text = f"disputed{who} that {score_line(fixture, name_of)}" + (reason and f' ("{reason}")')
    return _at_table(
        season, replace(fixture, dispute=Dispute(reason, request.side)), "result_disputed", text
    )


def uphold(season: Season, fixture: Fixture, name_of: NameOf) -> SeasonUpdate | None:
    """End a dispute with the result as it stands."""
    if not fixture.dispute:
        return None
    new = _settled(fixture)
    return _at_table(season, new, "dispute_settled", f"it stands that {score_line(new, name_of)}")


def resolve_clashes(
    season: Season, fixtures: Sequence[Fixture], resolution: str, name_of: NameOf
) -> SeasonUpdate | None:
    """Keep the fixtures that clash as they were played, or have them played again."""
    check_choice("The resolution", resolution, RESOLUTIONS, ("resolution",))
    events: list[SeasonEvent] = []
    afresh: dict[int, int] = {}
    for fixture in (fixture for fixture in fixtures if fixture.open_clash):
        if resolution == REPLAY:
            change = clear_game(season, fixture, name_of)
        else:
            text = f"{meeting(fixture, name_of)} stands as it was played"
            change = _at_table(season, replace(fixture, accepted=fixture.clash), "clash_kept", text)
        season, events, afresh = (
            change.season,
            [*events, *change.events],
            {**afresh, **change.afresh},
        )
    return SeasonUpdate(season, tuple(events), afresh) if events else None


def line_up(
    season: Season,
    fixture: Fixture,
    side: int,
    players: tuple[PlayerId, ...],
    name_of: NameOf,
    credit: str | None = None,
) -> SeasonUpdate | None:
    """Say who plays for a side and, with `credit`, whose result it is.

    The players cannot change while a game is open, or once there is a result, unless the admin
    is saying who is credited.
    """
    old = fixture.sides[side]
    if credit is not None:
        check_choice("The credit", credit, CREDITS, ("credit",))
        if season.stage(fixture.stage).plan.format != ROTATING:
            detail = "Only where partners rotate can a result go to a substitute."
            raise impossible(detail, ("credit",))
    # A table that names other players does not pass the credit on to them.
    credits = credit == SUBSTITUTES if credit else old.credits_lineup and old.lineup == players
    new = replace(old, lineup=players, credits_lineup=credits and bool(players))
    if new == old:
        return None
    check_playable(season, fixture)
    if credit is None and (fixture.open_game or not fixture.awaits_result):
        detail = f"{whereabouts(season, fixture)} has started: change the players in its game."
        raise Refusal("fixture_started", detail)
    sides = tuple(new if at == side else each for at, each in enumerate(fixture.sides))
    who = series(map(name_of, players)) if players else "its own players"
    text = f"{who} {'played' if fixture.is_over else 'will play'} for {side_name(new, name_of)}"
    text += ", and the result is theirs" if new.credits_lineup else ""
    return _at_table(season, replace(fixture, sides=sides), "lineup_changed", text)


def move(
    season: Season, fixture: Fixture, table: int | None, starts_at: datetime | None
) -> SeasonUpdate | None:
    """Move a fixture to another table or time. Where tables are few, it waits for that one."""
    new, zone = fixture, season.stage(fixture.stage).plan.time_zone
    if not fixture.is_game:
        check_playable(season, fixture)
    if table not in (None, fixture.table):
        check_range("A table", table or 0, 1, MAX_TABLE, ("table",))
        new = replace(new, table=table, chosen_table=True)
        new = replace(new, at_table=new.at_table and not _is_held(season, table))
    if starts_at is not None:
        new = replace(new, starts_at=read_time(starts_at, zone, ("starts_at",)))
    if new == fixture:
        return None
    where = f" to table {new.table}" if new.table else ""
    start = new.starts_at and new.starts_at.astimezone(ZoneInfo(zone))
    when = f", at {start:%Y-%m-%d %H:%M %Z}" if start else ""
    event = SeasonEvent(
        "fixture_moved", f"{whereabouts(season, fixture)}: moved{where}{when}.", fixture.number
    )
    return SeasonUpdate(season.with_fixture(replace(new, moved=True)), (event,))


def rotate_token(season: Season, fixture: Fixture) -> SeasonUpdate:
    """Replace a fixture's token. The old one cannot send a late result either."""
    new = replace(fixture, generation=fixture.generation + 1)

    def passed_on(pairing: OldPairing) -> OldPairing:
        old = pairing.fixture
        is_its_own = (old.number, old.generation) == (fixture.number, fixture.generation)
        return (
            replace(pairing, fixture=replace(old, generation=new.generation))
            if is_its_own
            else pairing
        )

    season = replace(season, old_pairings=tuple(map(passed_on, season.old_pairings)))
    return _at_table(season, new, "token_rotated", "its link was replaced")


def _is_held(season: Season, table: int | None) -> bool:
    return any(fixture.at_table and fixture.table == table for fixture in season.fixtures())


def _settled(fixture: Fixture) -> Fixture:
    """End a dispute. A game that is still being played was not ruled on, and can be disputed."""
    return replace(fixture, dispute=None, ruled=fixture.open_game is None)


def _has_a_finished_game(fixture: Fixture) -> bool:
    return any(game.status == FINISHED for game in fixture.own_games)


def _up_to_the_decider(games: Sequence[FixtureGame], best_of: int) -> Sequence[FixtureGame]:
    """Drop the games that come after a match was won."""
    winners: list[int | None] = []
    for game in takewhile(lambda game: game.status == FINISHED, games):
        winners.append(game.winner)
        if game.winner is not None and winners.count(game.winner) > best_of // 2:
            return games[: len(winners)]
    return games


def _with_games(
    fixture: Fixture,
    games: Sequence[FixtureGame],
    concedes: bool,
    deleted: GameId | None = None,
    surplus: Sequence[FixtureGame] = (),
) -> Fixture:
    """Give a fixture these games, and set aside any others that it had."""
    kept = {game.game_id for game in games}
    dropped = (game.game_id for game in fixture.own_games if game.game_id not in {*kept, deleted})
    earlier = (game for game in fixture.set_aside if game not in kept)
    set_aside, most = (*earlier, *dropped), MAX_REPLAYS * fixture.best_of
    if len(set_aside) > most:
        raise Refusal("limit_reached", f"This pairing can have at most {most} games set aside.")
    was_conceded = fixture.conceded and fixture.own_games[-1].game_id in kept
    kept.update(game.game_id for game in surplus)
    return replace(
        fixture.with_games(tuple(games)),
        set_aside=set_aside,
        surplus=tuple(surplus),
        conceded=(concedes or was_conceded) and bool(games[-1].forfeited),
        starting_totals={game: t for game, t in fixture.starting_totals.items() if game in kept},
    )


def _at_table(season: Season, new: Fixture, kind: str, text: str) -> SeasonUpdate:
    events = SeasonEvent(kind, f"{whereabouts(season, new)}: {text}.", new.number)
    return SeasonUpdate(season.with_fixture(new), (events,))
