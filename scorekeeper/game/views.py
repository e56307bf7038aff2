"""A game as the API shows it, with what it waits for next. Every token gets the same bytes."""

from collections.abc import Iterator

from msgspec import json

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.long_json import Body, encode, list_of
from scorekeeper.game.game import IN_PROGRESS, Game
from scorekeeper.game.record import Setup
from scorekeeper.game.refereeing.views import draw_step, play_step
from scorekeeper.rules.bidding import allowed_bids, may_go_blind, next_bidder
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.hand import BLIND_KINDS, Hand, blank_hand
from scorekeeper.rules.legality import bids_itself
from scorekeeper.rules.presets import summarise
from scorekeeper.rules.table import Table

ACTIONS = ("bid", "tricks", "play", "pass", "draw")


def next_step(game: Game) -> Json:
    """Describe what the game waits for, with all that an app needs in order to ask for it."""
    index = game.open_index
    if index is None:
        table, before = game.table_at(len(game.hand_states)), game.state
        hand = blank_hand(table.variant, game.record.next_number, before.dealer)
    else:
        table, before, hand = game.table_at(index), game.before(index), game.record.hands[index]
    step: Json = {"hand": hand.number, "dealer": hand.dealer}
    # A forfeit that leaves the others level makes its own hand the one that decides.
    if (before if index is None else game.hand_states[index].after).ending:
        step["tie_break"] = True
    if bids_itself(table, before) and not hand.has_bids:
        step["bids_itself"] = True
    elif (seat := next_bidder(table, hand)) is not None:
        return step | (draw_step(table, hand) or _bid_step(table, hand, seat, before))
    return step | (draw_step(table, hand) or play_step(table, hand))


def _bid_step(table: Table, hand: Hand, seat: int, before: GameState) -> Json:
    allowed = allowed_bids(table, hand, seat, before.totals)
    return {
        "action": "bid",
        "seat": seat,
        "side": table.variant.side_of(seat),
        "allowed_bids": [{"kind": kind, "min": low, "max": high} for kind, low, high in allowed],
        "may_go_blind": [
            waiting
            for waiting in range(table.variant.people)
            if _may_go_blind(table, hand, waiting, before)
        ],
    }


def _may_go_blind(table: Table, hand: Hand, seat: int, before: GameState) -> bool:
    side = table.variant.side_of(seat)
    if hand.seat_bids[seat] or not may_go_blind(table.rules, before.totals, side):
        return False
    return any(bids.kind in BLIND_KINDS for bids in allowed_bids(table, hand, seat, before.totals))


def render(game: Game) -> bytes:
    """Return the game's document as JSON, in one piece."""
    return json.encode(_game_view(game, game.hand_views))


def render_to_send(game: Game) -> Body:
    """Return the game's document as JSON, without copying its hands if they are large."""
    return encode(game_view(game))


def game_view(game: Game) -> Json:
    """Return the game's document, for `long_json.encode`."""
    return _game_view(game, list_of(game.hand_views))


def _game_view(game: Game, hands: object) -> Json:
    setup, now, status = game.record.setup, game.state, game.status
    table = setup.table()
    return without_none(
        id=game.id,
        version=game.version,
        status=status,
        outcome=None if now.winner is None else {"winner": now.winner, "reason": now.ending},
        next=next_step(game) if status == IN_PROGRESS else None,
        players=list(_players(setup, now)),
        sides=list(_sides(setup, table, now)),
        hands=hands,
        played_at=setup.played_at,
        best_of=setup.best_of,
        rematch_id=game.record.carried.rematch_id,
        variant=setup.variant,
        first_dealer=setup.first_dealer,
        tricks_per_hand=table.tricks,
        preset=setup.preset,
        rules_summary=summarise(table.variant, setup.rules),
        rules=setup.rules,
    )


def _players(setup: Setup, now: GameState) -> Iterator[Json]:
    sitting = setup.table(now.substitutes).names
    for seat, (name, current) in enumerate(zip(setup.players, sitting, strict=True)):
        yield {"seat": seat, "name": name} | ({} if current == name else {"substitute": current})


def _sides(setup: Setup, table: Table, now: GameState) -> Iterator[Json]:
    limit = setup.rules.bag_limit
    for side, seats in enumerate(table.variant.sides):
        yield without_none(
            side=side,
            name=setup.sides[side].name or table.side_name(side),
            seats=seats,
            total=now.totals[side],
            bags=now.bags[side],
            bags_until_penalty=limit - now.bags[side] if limit else None,
            sets=now.sets[side],
            starting_total=setup.sides[side].starting_total,
            starting_bags=setup.sides[side].starting_bags,
        )
