"""Line charts of a game's totals and of a rating, as self-contained SVG.

Text is only ever set as an element's text, so it is escaped.
"""

import math
import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from scorekeeper.common.pacing import paced
from scorekeeper.common.text import characters
from scorekeeper.common.words import count, series
from scorekeeper.game.game import ABANDONED, Game
from scorekeeper.rules.settlement import SCORED
from scorekeeper.sheets.reading.dates import spelled

# Each as (light, dark). The lines' colours stay apart for colour-blind readers.
COLOURS = {
    "paper": ("#ffffff", "#171b21"),
    "ink": ("#1c2128", "#eef1f5"),
    "faint": ("#59636e", "#a3adb9"),
    "grid": ("#e3e7ec", "#2d343d"),
    "line0": ("#0b62c4", "#6cb4ff"),
    "line1": ("#c2500a", "#ffa45c"),
    "line2": ("#0a7d5f", "#4fd1a5"),
    "line3": ("#9a3fa8", "#e39bf0"),
    "line4": ("#7a6400", "#e8d44d"),
    "line5": ("#3d4650", "#d5dbe3"),
}
# Light is in the attributes, for programs that ignore style sheets.
DARK_STYLE = "@media (prefers-color-scheme:dark){%s}" % "".join(  # noqa: UP031
    f".fill-{name}{{fill:{dark}}}.stroke-{name}{{stroke:{dark}}}"
    for name, (_, dark) in COLOURS.items()
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add(
    parent: Element, tag: str, text: str = "", fill: str = "", stroke: str = "", **fixed: object
) -> Element:
    """Add an SVG element to its parent. `fill` and `stroke` are keys of COLOURS."""
    attributes = {name.replace("_", "-"): str(value) for name, value in fixed.items()}
    paints = {paint: colour for paint, colour in (("fill", fill), ("stroke", stroke)) if colour}
    if paints:
        attributes["class"] = " ".join(f"{paint}-{colour}" for paint, colour in paints.items())
        attributes |= {"fill": "none"} | {p: COLOURS[colour][0] for p, colour in paints.items()}
    element = SubElement(parent, tag, attributes)
    element.text = _NOT_XML.sub("\ufffd", text)
    return element


def fitted(text: str, ems: float) -> str:
    """Cut to fit a width. No font is known, so the widths of letters are generous guesses."""
    kept = characters(text)
    if width(text) <= ems:
        return text
    while width("".join(kept)) > ems - 1:
        kept.pop()
    return "".join(kept).rstrip() + "…"


def width(text: str) -> float:
    return sum(_width(character[0]) for character in characters(text))


def _width(letter: str) -> float:
    if letter >= "\u1100":
        return 1.25
    if letter in "MWmw@%":
        return 1.0
    if letter in " ijlftr.,:;'!I":
        return 0.4
    return 0.78 if letter.isupper() or letter == "&" else 0.64


Point = tuple[float, float]


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def round_step(span: float, most_steps: int) -> int:
    """Return the least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    rough = max(span / most_steps, 1)
    power = int(10 ** math.floor(math.log10(rough)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def ticks_around(low: float, high: float) -> range:
    step = round_step(high - low, 7)
    first = math.floor(low / step)
    return range(first * step, max(math.ceil(high / step), first + 1) * step + 1, step)


def thinned(values: Sequence[float], most: int) -> list[Point]:
    """Reduce a line to about `most` points, keeping its peaks, its troughs and both ends."""
    size, kept = math.ceil(len(values) * 2 / most), {0, len(values) - 1}
    for start in range(0, len(values), size):
        run = range(start, min(start + size, len(values)))
        kept |= {min(run, key=values.__getitem__), max(run, key=values.__getitem__)}
    return [(at, values[at]) for at in sorted(kept)]


def spread(places: Sequence[float], gap: float, limit: float) -> list[float]:
    """Move labels apart, keeping their order and keeping them above `limit`."""
    order, moved = sorted(range(len(places)), key=places.__getitem__), list(places)
    for rank, at in enumerate(order):
        least = moved[order[rank - 1]] + gap if rank else -math.inf
        moved[at] = min(max(moved[at], least), limit - gap * (len(order) - 1 - rank))
    return moved


WIDTH, PLOT_HEIGHT, MARGIN, FONT = 560, 230, 20, 14
_MAX_POINTS, _MAX_MARKERS = 1000, 31
# Lines differ in shape too, so that colour is never the only clue.
_MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l5 8.5h-10z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l5-8.5h-10z",
    "m-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
)
_DASHES = ("none", "9 5", "2 5", "12 5 2 5", "18 5", "5 7")


class ChartLine(NamedTuple):
    name: str
    values: Sequence[float]  # one for each step


class Chart(NamedTuple):
    title: str
    subtitle: str
    description: str  # all that the picture says, for someone who cannot see it
    steps_name: str
    steps: Sequence[str]
    lines: Sequence[ChartLine]
    levels: Sequence[tuple[str, float]] = ()  # levels to draw across, such as the target


def draw(chart: Chart) -> bytes:
    """Draw a line chart as SVG."""
    has_legend = len(chart.lines) > 1
    top = 82 + has_legend * (12 + 22 * ((len(chart.lines) + 1) // 2))
    svg = _page(chart, height=top + PLOT_HEIGHT + 58)
    if has_legend:
        _legend(svg, chart.lines)
    x, y = _axes(svg, chart, top)
    for label, level in chart.levels:
        across = f"M{x.start} {y.at(level)}H{x.end}"
        add(svg, "path", stroke="faint", d=across, stroke_dasharray="3 4")
        add(svg, "text", label, "faint", x=x.start + 4, y=y.at(level) - 6, font_size=13)
    for number, line in enumerate(chart.lines):
        _line(svg, number, line, x, y)
    if len(chart.steps) > 1:
        _last_values(svg, chart.lines, x, y)
    return tostring(svg, encoding="unicode").encode()


def _page(chart: Chart, height: int) -> Element:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", lang="en")
    svg.attrib |= {
        "viewBox": f"0 0 {WIDTH} {height}",
        "aria-labelledby": "chart-title chart-description",
        "font-family": "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif",
        "font-size": str(FONT),
    }
    add(svg, "title", chart.title, id="chart-title")
    add(svg, "desc", chart.description, id="chart-description")
    add(svg, "style", DARK_STYLE)
    add(svg, "rect", fill="paper", width=WIDTH, height=height, rx=12)
    room = WIDTH - 2 * MARGIN
    title = fitted(chart.title, room / 20)
    add(svg, "text", title, "ink", x=MARGIN, y=34, font_size=18, font_weight=600)
    add(svg, "text", fitted(chart.subtitle, room / FONT), "faint", x=MARGIN, y=56)
    return svg


def _legend(svg: Element, lines: Sequence[ChartLine]) -> None:
    half = (WIDTH - 2 * MARGIN) // 2
    for number, line in enumerate(lines):
        left, middle = MARGIN + number % 2 * half, 77 + number // 2 * 22
        _stroke(svg, number, f"M{left} {middle}h32")
        add(svg, "path", fill=f"line{number}", d=f"M{left + 16} {middle}{_MARKERS[number]}")
        add(svg, "text", fitted(line.name, (half - 48) / FONT), "ink", x=left + 40, y=middle + 5)


def _axes(svg: Element, chart: Chart, top: int) -> tuple[Scale, Scale]:
    levels = [level for _, level in chart.levels]
    levels += [extreme(line.values) for line in chart.lines for extreme in (min, max)]
    ticks, bottom = ticks_around(min(levels), max(levels)), top + PLOT_HEIGHT
    gutter = MARGIN + 8 + round(FONT * max(width(figure(tick)) for tick in ticks))
    ends = MARGIN + 10 + round(FONT * max(width(figure(line.values[-1])) for line in chart.lines))
    x = Scale(0, max(len(chart.steps) - 1, 1), gutter, WIDTH - ends)
    y = Scale(ticks[0], ticks[-1], bottom, top)
    for tick in ticks:
        add(svg, "path", stroke="grid" if tick else "faint", d=f"M{x.start} {y.at(tick)}H{x.end}")
        add(svg, "text", figure(tick), "faint", x=x.start - 8, y=y.at(tick) + 5, text_anchor="end")
    for at in range(0, len(chart.steps), round_step(x.high, 12 if x.high < 100 else 6)):
        add(svg, "text", chart.steps[at], "faint", x=x.at(at), y=bottom + 22, text_anchor="middle")
    middle = x.at(x.high / 2)
    add(svg, "text", chart.steps_name, "faint", x=middle, y=bottom + 44, text_anchor="middle")
    return x, y


def _line(svg: Element, number: int, line: ChartLine, x: Scale, y: Scale) -> None:
    places = [f"{x.at(at)} {y.at(value)}" for at, value in thinned(line.values, _MAX_POINTS)]
    is_sparse = len(places) <= _MAX_MARKERS
    _stroke(svg, number, "M" + "L".join(places), 2.5 if len(places) < 200 else 1.5)
    markers = "".join(f"M{place}{_MARKERS[number]}" for place in places[0 if is_sparse else -1 :])
    add(svg, "path", fill=f"line{number}", d=markers)


def _stroke(svg: Element, number: int, path: str, thickness: float = 2.5) -> None:
    style = {"stroke_linejoin": "round", "stroke_dasharray": _DASHES[number]}
    add(svg, "path", "", "", f"line{number}", d=path, stroke_width=thickness, **style)


def _last_values(svg: Element, lines: Sequence[ChartLine], x: Scale, y: Scale) -> None:
    heights = spread([y.at(line.values[-1]) + 5 for line in lines], FONT + 2, y.start + 5)
    for number, (line, height) in enumerate(zip(lines, heights, strict=True)):
        left, text = x.at(len(line.values) - 1) + 10, figure(line.values[-1])
        add(svg, "text", text, f"line{number}", x=left, y=round(height, 1), font_weight=600)


def figure(value: float) -> str:
    return (str(value) if isinstance(value, int) else f"{value:.1f}").replace("-", "\u2212")


def game_chart(game: Game) -> bytes:
    """Draw each side's total, hand by hand."""
    setup, steps, totals = game.record.setup, ["Start"], [game.before(0).totals]
    for hand, hand_state in paced(zip(game.record.hands, game.hand_states, strict=True)):
        # A ruling's points count even in a hand that was never scored.
        if hand_state.status == SCORED or hand_state.after.totals != totals[-1]:
            steps.append(str(hand.number))
            totals.append(hand_state.after.totals)
    lines = [
        ChartLine(setup.side_name(at), own) for at, own in enumerate(zip(*totals, strict=True))
    ]
    limits = (("Target", setup.rules.target), ("Floor", setup.rules.floor))
    levels = [(f"{name} {figure(level)}", level) for name, level in limits if level]
    state = _state(game, lines)
    told = (f"{line.name}: {series(line.values, 'then')}." for line in lines)
    description = f"{state}. Totals from the start. {' '.join(told)}"
    return draw(Chart("Totals by hand", state, description, "Hand", steps, lines, levels))


def _state(game: Game, lines: list[ChartLine]) -> str:
    now = game.state
    hands = count(now.scored, "hand")
    if now.winner is not None:
        return f"Won after {hands} by {lines[now.winner].name}"
    if game.status == ABANDONED:
        return f"Abandoned after {hands}"
    return f"In progress after {hands}" if now.scored else "No hand has been scored yet"


def rating_chart(name: str, start: float, history: Sequence[tuple[datetime, float]]) -> bytes:
    """Draw a rating, game by game. `history` has each game's time and the rating after it."""
    ratings = [start, *(rating for _, rating in history)]
    state = "No rated game yet"
    if history:
        days = dict.fromkeys(spelled(history[end][0]) for end in (0, -1))
        state = f"{count(len(history), 'game')}, {' to '.join(days)}"
    now, best, worst = (figure(rating) for rating in (ratings[-1], max(ratings), min(ratings)))
    description = f"{state}. From {figure(start)} to {now}; highest {best}, lowest {worst}."
    steps = ["Start", *map(str, range(1, len(ratings)))]
    return draw(
        Chart(f"Rating of {name}", state, description, "Game", steps, [ChartLine(name, ratings)])
    )
