"""A game known only by how it ended: entering one, and correcting it."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.common.ids import GameId, PlayerId
from scorekeeper.common.positions import by_position
from scorekeeper.common.refusal import Path, Refusal, check_choice, check_range
from scorekeeper.game.setup import read_moment
from scorekeeper.league.league_game import FINAL_SCORE, LeagueGame, SideIdentity, with_sides
from scorekeeper.league.lineups import check_distinct, resolve_player, resolve_players, resolve_side
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.results import DECLARED, FORFEIT, PLAYED, Result, SideResult, places
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.rules.house_rules import MAX_TOTAL
from scorekeeper.rules.variants import MAX_SIDES, VARIANTS, Variant

DOUBLE_FORFEIT = "double_forfeit"
FINAL_ENDINGS = (FINAL_SCORE, FORFEIT, DOUBLE_FORFEIT, DECLARED)


def new_final_score(
    game_id: GameId,
    number: int,
    request: LeagueGameRequest,
    roster_editor: RosterEditor,
    now: datetime,
) -> LeagueGame:
    count = check_range("The number of sides", len(request.sides), 2, MAX_SIDES, ("sides",))
    result = Result(game_id, number, now, (SideResult(),) * count)
    return correct_final_score(
        LeagueGame(result, FINAL_SCORE, (SideIdentity(),) * count), request, roster_editor
    )


def correct_final_score(
    league_game: LeagueGame, request: LeagueGameRequest, roster_editor: RosterEditor
) -> LeagueGame:
    """Return the game with the request's changes. What is not said stays as it was."""
    old = league_game.result
    seated = _players_by_side(league_game, request, roster_editor)
    given: list[tuple[SideRequest, Path]] = [(SideRequest(), ("sides",))] * len(old.sides)
    for side, choice, at in by_position("sides", "side", request.sides, len(old.sides)):
        given[side] = choice, at
    side_identities = tuple(
        resolve_side(
            roster_editor, choice, seats or resolve_players(roster_editor, choice, at), was, at
        )
        for (choice, at), seats, was in zip(given, seated, league_game.side_identities, strict=True)
    )
    _check_sizes(side_identities)
    scores = [_with_score(side, *choice) for side, choice in zip(old.sides, given, strict=True)]
    winner = _winner(scores, old, request.winner)
    out = [at for at, side in enumerate(scores) if side.forfeited]
    ranks = places([side.total or 0 for side in scores], winner, out)
    sides = [
        SideResult(choice.team, choice.players, score.total, place, score.forfeited)
        for choice, score, place in zip(side_identities, scores, ranks, strict=True)
    ]
    was_played = len(sides) - len(out) > 1
    ending = FINAL_SCORE if was_played else DOUBLE_FORFEIT if winner is None else FORFEIT
    if was_played and winner is not None and sides[winner].total is None:
        ending = DECLARED
    league_game = replace(
        league_game, ending=ending, variant=request.variant or league_game.variant
    )
    return with_sides(league_game, roster_editor.roster, side_identities, sides).with_result(
        kind=PLAYED if was_played else FORFEIT,
        played_at=read_moment(request.played_at) if request.played_at else old.played_at,
    )


def _players_by_side(
    league_game: LeagueGame, request: LeagueGameRequest, roster_editor: RosterEditor
) -> Sequence[tuple[PlayerId, ...]]:
    """Return the players of each side, where the request gives them by seat."""
    count = len(league_game.side_identities)
    variant = _variant(request.variant, len(request.players), count)
    if not variant or not request.players:
        return [()] * count
    seats = sorted(by_position("players", "seat", request.players, variant.people))
    ids = check_distinct(
        [(resolve_player(roster_editor, choice, at), at) for _, choice, at in seats]
    )
    return [tuple(ids[seat] for seat in side) for side in variant.sides]


def _variant(name: str | None, people: int, sides: int) -> Variant | None:
    if name is None and not people:
        return None
    names = [check_choice("The variant", name, VARIANTS, ("variant",))] if name else VARIANTS
    for variant in map(VARIANTS.__getitem__, names):
        if len(variant.sides) == sides and people in (0, variant.people):
            return variant
    what = f"The {name} variant does not have" if name else "No variant has"
    shape = f"{people} players on {sides} sides" if people else f"{sides} sides"
    raise Refusal("wrong_player_count", f"{what} {shape}.", ("players",), ("sides",))


def _check_sizes(side_identities: Sequence[SideIdentity]) -> None:
    sizes = {len(choice.players) for choice in side_identities} - {0}
    possible = {v.side_size for v in VARIANTS.values() if len(v.sides) == len(side_identities)}
    if len(sizes) > 1 or sizes - possible:
        detail = (
            "Spades is played by two or three pairs, by two sides of three, "
            "or by two to six people each alone."
        )
        raise Refusal("wrong_player_count", detail, ("sides",))


def _with_score(old: SideResult, request: SideRequest, at: Path) -> SideResult:
    total = old.total
    if request.final_total is not None:
        where = (*at, "final_total")
        total = check_range("A final total", request.final_total, -MAX_TOTAL, MAX_TOTAL, where)
    return SideResult(
        total=total, forfeited=old.forfeited if request.forfeit is None else request.forfeit
    )


def _winner(sides: Sequence[SideResult], old: Result, named: int | None) -> int | None:
    """Return the side that is named, or was named before and still is, or else has most points."""
    contenders = [at for at, side in enumerate(sides) if not side.forfeited]
    if named is None and old.winner in contenders and _was_named(old, sides):
        named = old.winner
    missing = [at for at in contenders if sides[at].total is None]
    if missing and len(contenders) > 1 and (named is None or missing != contenders):
        detail = f'Side {missing[0]} needs a "final_total", unless it forfeited.'
        advice = ' If the totals are not known, give only the "winner".'
        raise Refusal("missing_total", detail + advice, ("sides", missing[0], "final_total"))
    if named is not None:
        check_range("The winning side", named, 0, len(sides) - 1, ("winner",))
        if named not in contenders:
            raise Refusal("no_winner", f"Side {named} forfeited, so it cannot win.", ("winner",))
        return named
    leaders = _leaders(sides)
    if len(leaders) > 1:
        best = sides[leaders[0]].total
        detail = f'The game is tied at {best}. Spades has no draws: name the "winner".'
        raise Refusal("no_winner", detail, *(("sides", at, "final_total") for at in leaders))
    return leaders[0] if leaders else None


def _was_named(old: Result, sides: Sequence[SideResult]) -> bool:
    """Say whether the old winner was named, for a reason that the new totals do not take away.

    One that won with fewer points stays the winner. One that was named only because the totals
    were level, or unknown, stays while they still are.
    """
    before = _leaders(old.sides)
    if old.winner not in before:
        return True
    now = _leaders(sides)
    return len(before) > 1 and len(now) > 1 and old.winner in now


def _leaders(sides: Sequence[SideResult]) -> list[int]:
    totals = {at: side.total or 0 for at, side in enumerate(sides) if not side.forfeited}
    return [at for at, total in totals.items() if total == max(totals.values())]
