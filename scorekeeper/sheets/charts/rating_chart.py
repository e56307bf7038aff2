"""A player's or a team's rating, game by game."""

from collections.abc import Sequence
from datetime import datetime

from scorekeeper.rules.words import count
from scorekeeper.sheets.charts.line_chart import Chart, Line, draw, figure
from scorekeeper.sheets.reading.dates import spelled


def rating_chart(name: str, start: float, history: Sequence[tuple[datetime, float]]) -> bytes:
    """`history` has each rated game's time and the rating after it."""
    ratings = [start, *(rating for _, rating in history)]
    state = "No rated game yet"
    if history:
        days = dict.fromkeys(spelled(history[end][0]) for end in (0, -1))
        state = f"{count(len(history), 'game')}, {' to '.join(days)}"
    now, best, worst = (figure(rating) for rating in (ratings[-1], max(ratings), min(ratings)))
    description = f"{state}. From {figure(start)} to {now}; highest {best}, lowest {worst}."
    steps = ["Start", *map(str, range(1, len(ratings)))]
    return draw(
        Chart(f"Rating of {name}", state, description, "Game", steps, [Line(name, ratings)])
    )
