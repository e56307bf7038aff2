"""A game's totals, hand by hand."""

from scorekeeper.game.ledger import ABANDONED, Game
from scorekeeper.rules.settlement import SCORED
from scorekeeper.rules.words import count, series
from scorekeeper.sheets.charts.line_chart import Chart, Line, draw, figure


def game_chart(game: Game) -> bytes:
    setup, steps, totals = game.record.setup, ["Start"], [game.before(0).totals]
    for hand, mark in zip(game.record.hands, game.marks, strict=True):
        # A ruling's points count even in a hand that was never scored.
        if mark.status == SCORED or mark.after.totals != totals[-1]:
            steps.append(str(hand.number))
            totals.append(mark.after.totals)
    lines = [Line(setup.side_name(at), own) for at, own in enumerate(zip(*totals, strict=True))]
    levels = (("Target", setup.rules.target), ("Floor", setup.rules.floor))
    marks = [(f"{name} {figure(level)}", level) for name, level in levels if level]
    state = _state(game, lines)
    told = (f"{line.name}: {series(line.values, 'then')}." for line in lines)
    description = f"{state}. Totals from the start. {' '.join(told)}"
    return draw(Chart("Totals by hand", state, description, "Hand", steps, lines, marks))


def _state(game: Game, lines: list[Line]) -> str:
    now = game.standing
    hands = count(now.scored, "hand")
    if now.winner is not None:
        return f"Won after {hands} by {lines[now.winner].name}"
    if game.status == ABANDONED:
        return f"Abandoned after {hands}"
    return f"In progress after {hands}" if now.scored else "No hand has been scored yet"
