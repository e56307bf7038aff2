"""What happens at one table: its game and result, a dispute, a clash, who sits there and when."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.ledger import FINISHED
from scorekeeper.game.text import read_note
from scorekeeper.league.entries import Entry
from scorekeeper.rules.refusal import Refusal, check_choice, check_range
from scorekeeper.rules.words import series
from scorekeeper.season.changes import Change, News
from scorekeeper.season.fixtures import (
    BYE,
    CANCELLED,
    SCHEDULED,
    WAITING,
    WALKOVER,
    Dispute,
    Fixture,
    Play,
)
from scorekeeper.season.limits import MOST_REPLAYS, MOST_TABLE
from scorekeeper.season.plan_checks import read_time
from scorekeeper.season.record import Season
from scorekeeper.season.wording import NameOf, meeting, score_line, side_name, whereabouts

REPLAY = "replay"
RESOLUTIONS = ("keep", REPLAY)
_UNPLAYABLE = {
    WAITING: "is still waiting for its sides",
    BYE: "is a bye",
    WALKOVER: "is a walkover, since a side has withdrawn",
    CANCELLED: "is not to be played",
}


def play_of(entry: Entry) -> Play:
    """Totals are left out until the end, so that a hand in mid-game does not change the season."""
    result = entry.result
    play = Play(result.id, result.played_at, result.status, entry.source)
    if result.status != FINISHED:
        return play
    totals = tuple(side.total for side in result.sides)
    forfeited = tuple(at for at, side in enumerate(result.sides) if side.forfeited)
    play = replace(play, totals=totals, winner=result.winner, forfeited=forfeited)
    return replace(play, kind=result.kind, ending=entry.ending)


def check_playable(season: Season, fixture: Fixture) -> None:
    if why := _UNPLAYABLE.get(fixture.status):
        raise Refusal("fixture_not_playable", f"{whereabouts(season, fixture)} {why}.")


def record_play(
    season: Season, fixture: Fixture, play: Play, name_of: NameOf, ruling: bool = False
) -> Change | None:
    """Another game takes the place of the old one, which is kept. A `ruling` ends a dispute."""
    old = fixture.play
    new = _set_aside(fixture) if old and old.game_id != play.game_id else fixture
    new = replace(new, play=play, ruled=fixture.ruled or ruling)
    new = replace(new, dispute=None if ruling else fixture.dispute)
    if new == fixture:
        return None
    line = score_line(new, name_of)
    if old and old.status == FINISHED:
        kind, line = "result_corrected", f"{line}. Before that, {score_line(fixture, name_of)}"
    else:
        kind = "fixture_changed" if old else "fixture_started"
        kind = "result_reported" if play.status == FINISHED else kind
    return _at_table(season, new, kind, line)


def clear_play(season: Season, fixture: Fixture, name_of: NameOf, deleted: bool = False) -> Change:
    """The fixture is to be played again, by whoever the draw now has there."""
    new = replace(fixture if deleted else _set_aside(fixture), play=None, dispute=None, ruled=False)
    text = f"the game was {'deleted' if deleted else 'set aside'} ({score_line(fixture, name_of)})"
    change = _at_table(season, replace(new, clash=None, accepted=None), "result_cleared", text)
    return change._replace(afresh={fixture.stage: season.stage(fixture.stage).last_round + 1})


def forget_game(season: Season, fixture: Fixture, game_id: str) -> Change:
    """One that was set aside has been deleted."""
    set_aside, of_others = (
        tuple(game for game in games if game != game_id)
        for games in (fixture.set_aside, fixture.of_other_sides)
    )
    new = replace(fixture, set_aside=set_aside, of_other_sides=of_others)
    return Change(season.with_fixture(new), ())


def dispute(
    season: Season, fixture: Fixture, said: Dispute, by_admin: bool, name_of: NameOf
) -> Change | None:
    reason = read_note(said.reason, ("reason",))
    if said.side is not None:
        check_range("The side", said.side, 0, 1, ("side",))
    if fixture.dispute:
        return None
    if fixture.status != FINISHED:
        raise Refusal("no_result", f"{whereabouts(season, fixture)} has no result to dispute.")
    if fixture.ruled and not by_admin:
        raise Refusal("result_settled", "The organiser has settled this result, so it stands.")
    who = "" if said.side is None else f" by {side_name(fixture.sides[said.side], name_of)}"
    text = f"disputed{who} that {score_line(fixture, name_of)}" + (reason and f' ("{reason}")')
    return _at_table(
        season, replace(fixture, dispute=Dispute(reason, said.side)), "result_disputed", text
    )


def uphold(season: Season, fixture: Fixture, name_of: NameOf) -> Change | None:
    if not fixture.dispute:
        return None
    new = replace(
        fixture, dispute=None, ruled=fixture.play is not None and bool(fixture.play.totals)
    )
    return _at_table(season, new, "dispute_settled", f"it stands that {score_line(new, name_of)}")


def resolve_clashes(
    season: Season, fixtures: Sequence[Fixture], resolution: str, name_of: NameOf
) -> Change | None:
    check_choice("The resolution", resolution, RESOLUTIONS, ("resolution",))
    news: list[News] = []
    afresh: dict[int, int] = {}
    for fixture in (fixture for fixture in fixtures if fixture.open_clash):
        if resolution == REPLAY:
            change = clear_play(season, fixture, name_of)
        else:
            text = f"{meeting(fixture, name_of)} stands as it was played"
            change = _at_table(season, replace(fixture, accepted=fixture.clash), "clash_kept", text)
        season, news, afresh = change.season, [*news, *change.news], {**afresh, **change.afresh}
    return Change(season, tuple(news), afresh) if news else None


def line_up(
    season: Season, fixture: Fixture, side: int, players: tuple[str, ...], name_of: NameOf
) -> Change | None:
    if fixture.sides[side].lineup == players:
        return None
    check_playable(season, fixture)
    if fixture.status != SCHEDULED:
        detail = f"{whereabouts(season, fixture)} has started: change the players in its game."
        raise Refusal("fixture_started", detail)
    sides = list(fixture.sides)
    sides[side] = replace(sides[side], lineup=players)
    who = series(map(name_of, players)) if players else "its own players"
    text = f"{who} will play for {side_name(sides[side], name_of)}"
    return _at_table(season, replace(fixture, sides=tuple(sides)), "lineup_changed", text)


def move(
    season: Season, fixture: Fixture, table: int | None, starts_at: datetime | None
) -> Change | None:
    new = fixture
    if not fixture.is_game:
        check_playable(season, fixture)
    if table is not None:
        new = replace(new, table=check_range("A table", table, 1, MOST_TABLE, ("table",)))
    if starts_at is not None:
        zone = season.stage(fixture.stage).plan.time_zone
        new = replace(new, starts_at=read_time(starts_at, zone, ("starts_at",)))
    if new == fixture:
        return None
    when = f", at {new.starts_at:%Y-%m-%d %H:%M} UTC" if new.starts_at else ""
    text = f"{whereabouts(season, fixture)}: moved to table {new.table}{when}."
    return Change(season.with_fixture(new), (News("fixture_moved", text, fixture.number),))


def rotate_token(season: Season, fixture: Fixture) -> Change:
    new = replace(fixture, generation=fixture.generation + 1)
    return _at_table(season, new, "token_rotated", "its token was replaced")


def _set_aside(fixture: Fixture) -> Fixture:
    assert fixture.play
    if len(fixture.set_aside) == MOST_REPLAYS:
        raise Refusal(
            "limit_reached", f"A fixture can have at most {MOST_REPLAYS} games set aside."
        )
    return replace(fixture, set_aside=(*fixture.set_aside, fixture.play.game_id))


def _at_table(season: Season, new: Fixture, kind: str, text: str) -> Change:
    news = News(kind, f"{whereabouts(season, new)}: {text}.", new.number)
    return Change(season.with_fixture(new), (news,))
