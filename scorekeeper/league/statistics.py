"""A player's or a team's statistics. Each group of figures says how many games it rests on."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.json import Json, without_none
from scorekeeper.league.hand_stats import HandStats, sum_stats
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import PLAYED, PLAYER, Result, SideResult
from scorekeeper.league.roster import Roster
from scorekeeper.league.tally import Account, Meetings, Tally


class Appearance(NamedTuple):
    """One game, from the subject's side."""

    result: Result
    side: SideResult
    stats: HandStats | None
    comeback: int
    same_seat: set[PlayerId]  # whom the subject replaced, or was replaced by


def statistics(
    roster: Roster, by: str, key: str, games: Iterable[tuple[Result, LeagueGame]]
) -> Json:
    """Work out the statistics of one player or team.

    `games` are the subject's resolved results that count, in the order of play.
    """
    tally, appearances = Tally(by, entrants=[key]), []
    # An entry may be newer than the roster, and name a player whom that lacks.
    today = {p.id: roster.players.survivor(p.id).id for p in roster.players.all.values()}
    for result, league_game in games:
        tally.add(result)
        appearances.append(_new_appearance(today, by, key, result, league_game))
    account = tally.accounts[key]
    opponents = _records(roster, account.against)
    partners = _records(roster, _partners(key, appearances)) if by == PLAYER else []
    return without_none(
        **roster.label(key),
        **_record(account),
        points=_points(appearances),
        **_hand_stats_view([appearance.stats for appearance in appearances if appearance.stats]),
        streaks=_streaks([appearance.side.place == 1 for appearance in appearances]),
        biggest_comeback=_biggest_comeback(appearances),
        best_partner=_furthest_ahead(partners, "wins", "losses"),
        nemesis=_furthest_ahead(
            [o for o in opponents if o["losses"] > o["wins"]], "losses", "wins"
        ),
        partners=partners,
        head_to_head=opponents,
    )


def _new_appearance(
    today: dict[PlayerId, PlayerId], by: str, key: str, result: Result, league_game: LeagueGame
) -> Appearance:
    at = next(at for at, side in enumerate(result.sides) if key in side.keys(by))
    side, sums = result.sides[at], league_game.stats
    if sums is None:
        return Appearance(result, side, None, 0, set())
    own = [f for player, f in sums.players.items() if today.get(player) == key]
    stats = (sum_stats(own) if own else None) if by == PLAYER else sums.sides[at]
    seat_links = [
        (seat_link.seat, today.get(seat_link.player, "")) for seat_link in league_game.seat_links
    ]
    seats = {seat for seat, player in seat_links if player == key}
    elsewhere = {player for seat, player in seat_links if seats != {seat}}
    return Appearance(result, side, stats, sums.comeback, set(side.players) - elsewhere)


def _share(part: int, whole: int, digits: int = 3) -> float | None:
    return round(part / whole, digits) if whole else None


def _record(account: Account) -> Json:
    return without_none(
        games=account.played,
        wins=account.wins,
        losses=account.losses,
        win_rate=_share(account.wins, account.played),
        forfeit_wins=account.forfeit_wins,
        forfeit_losses=account.forfeit_losses,
    )


def _points(appearances: Sequence[Appearance]) -> Json:
    totals = [o.side.total or 0 for o in appearances if o.result.has_total_for(o.side)]
    return without_none(
        games=len(totals),
        average=_share(sum(totals), len(totals), 1),
        best=max(totals, default=None),
        worst=min(totals, default=None),
    )


def _hand_stats_view(each: Sequence[HandStats]) -> Json:
    sums, games = sum_stats(each), len(each)
    return {
        "contracts": _attempts(games, sums.contracts - sums.sets, sums.sets, "set"),
        "bags": without_none(
            games=games,
            hands=sums.hands,
            taken=sums.bags,
            per_hand=_share(sums.bags, sums.hands, 2),
            penalties=sums.bag_penalties,
        ),
        "bidding": without_none(
            games=sum(stats.bids > 0 for stats in each),
            hands=sums.bids,
            average_bid=_share(sums.tricks_bid, sums.bids, 2),
            average_tricks=_share(sums.tricks_taken, sums.bids, 2),
        ),
        "nils": _attempts(games, sums.nils_made, sums.nils_failed),
        "blind_nils": _attempts(games, sums.blind_nils_made, sums.blind_nils_failed),
    }


def _attempts(games: int, made: int, missed: int, word: str = "failed") -> Json:
    bid = made + missed
    return without_none(games=games, bid=bid, made=made, **{word: missed}, rate=_share(made, bid))


def _streaks(won: Sequence[bool]) -> Json:
    runs = [(is_win, len(list(run))) for is_win, run in groupby(won)]
    is_winning, latest = runs[-1] if runs else (False, 0)
    return {
        "games": len(won),
        "current_wins": latest if is_winning else 0,
        "current_losses": 0 if is_winning else latest,
        "longest_wins": max((length for is_win, length in runs if is_win), default=0),
        "longest_losses": max((length for is_win, length in runs if not is_win), default=0),
    }


def _biggest_comeback(appearances: Sequence[Appearance]) -> Json | None:
    wins = [o for o in appearances if o.stats and o.side.place == 1 and o.result.kind == PLAYED]
    best = max(wins, key=lambda appearance: appearance.comeback, default=None)
    if not best or not best.comeback:
        return None
    result = best.result
    return without_none(
        games=len(wins), deficit=best.comeback, game_id=result.id, played_at=result.played_at
    )


def _partners(key: str, appearances: Sequence[Appearance]) -> dict[str, Meetings]:
    partners: dict[str, Meetings] = {}
    for _, side, _, _, same_seat in (o for o in appearances if len(o.side.starters) > 1):
        for partner in set(side.players) - same_seat - {key}:
            games, wins, losses = partners.get(partner, Meetings())
            has_won = side.place == 1
            partners[partner] = Meetings(games + 1, wins + has_won, losses + (not has_won))
    return partners


def _records(roster: Roster, meetings: dict[str, Meetings]) -> list[Json]:
    records = [
        {**roster.label(key), "games": met.games, "wins": met.wins, "losses": met.losses}
        for key, met in meetings.items()
    ]
    return sorted(records, key=lambda record: (-record["games"], record["name"].casefold()))


def _furthest_ahead(records: Sequence[Json], more: str, fewer: str) -> Json | None:
    """Pick the record with the best margin. Going by rate would favour one lucky game."""
    with_any = (record for record in records if record[more])
    return max(with_any, key=lambda record: record[more] - record[fewer], default=None)
