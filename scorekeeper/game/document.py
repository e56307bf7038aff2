"""The game as the API shows it: the same bytes for every token."""

from collections.abc import Iterator

from msgspec import json

from scorekeeper.game.ledger import IN_PROGRESS, Game
from scorekeeper.game.pages import Json, present
from scorekeeper.game.prompts import next_step
from scorekeeper.game.record import Setup
from scorekeeper.rules.standing import Standing
from scorekeeper.rules.summary import summarise


def render(game: Game) -> bytes:
    setup, now, status = game.record.setup, game.standing, game.status
    table = setup.table()
    document = present(
        id=game.id,
        version=game.version,
        status=status,
        outcome=None if now.winner is None else {"winner": now.winner, "reason": now.ending},
        next=next_step(game) if status == IN_PROGRESS else None,
        players=list(_players(setup, now)),
        sides=list(_sides(setup, now)),
        hands=game.pages,
        played_at=setup.played_at,
        variant=setup.variant,
        first_dealer=setup.first_dealer,
        tricks_per_hand=table.tricks,
        preset=setup.preset,
        rules_summary=summarise(table.variant, setup.rules),
        rules=setup.rules,
    )
    return json.encode(document)


def _players(setup: Setup, now: Standing) -> Iterator[Json]:
    sitting = setup.table(now.substitutes).names
    for seat, (name, current) in enumerate(zip(setup.players, sitting, strict=True)):
        yield present(seat=seat, name=name, substitute=None if current == name else current)


def _sides(setup: Setup, now: Standing) -> Iterator[Json]:
    limit = setup.rules.bag_limit
    for side, seats in enumerate(setup.table().variant.sides):
        yield present(
            side=side,
            name=setup.side_name(side),
            seats=seats,
            total=now.totals[side],
            bags=now.bags[side],
            bags_until_penalty=limit - now.bags[side] if limit else None,
            sets=now.sets[side],
            starting_total=setup.sides[side].starting_total,
            starting_bags=setup.sides[side].starting_bags,
        )
