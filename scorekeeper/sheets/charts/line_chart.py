"""Draws lines over numbered steps: hands, or games."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from scorekeeper.sheets.charts.scales import Scale, round_step, spread, thinned, ticks_around
from scorekeeper.sheets.charts.svg import DARK_STYLE, add, fitted, width

WIDTH, PLOT_HEIGHT, MARGIN, FONT = 560, 230, 20, 14
_MOST_POINTS, _MOST_MARKERS = 1000, 31
# Lines differ in shape too, so that colour is never the only clue.
_MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l5 8.5h-10z",
    "m0-5l5 5l-5 5l-5-5z",
)
_DASHES = ("none", "9 5", "2 5", "12 5 2 5")


class Line(NamedTuple):
    name: str
    values: Sequence[float]  # one for each step


class Chart(NamedTuple):
    title: str
    subtitle: str
    description: str  # all that the picture says, for someone who cannot see it
    steps_name: str
    steps: Sequence[str]
    lines: Sequence[Line]
    marks: Sequence[tuple[str, float]] = ()  # levels to draw across, such as the target


def draw(chart: Chart) -> bytes:
    has_legend = len(chart.lines) > 1
    top = 82 + has_legend * (12 + 22 * ((len(chart.lines) + 1) // 2))
    svg = _page(chart, height=top + PLOT_HEIGHT + 58)
    if has_legend:
        _legend(svg, chart.lines)
    x, y = _axes(svg, chart, top)
    for label, level in chart.marks:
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


def _legend(svg: Element, lines: Sequence[Line]) -> None:
    half = (WIDTH - 2 * MARGIN) // 2
    for number, line in enumerate(lines):
        left, middle = MARGIN + number % 2 * half, 77 + number // 2 * 22
        _stroke(svg, number, f"M{left} {middle}h32")
        add(svg, "path", fill=f"line{number}", d=f"M{left + 16} {middle}{_MARKERS[number]}")
        add(svg, "text", fitted(line.name, (half - 48) / FONT), "ink", x=left + 40, y=middle + 5)


def _axes(svg: Element, chart: Chart, top: int) -> tuple[Scale, Scale]:
    levels = [level for _, level in chart.marks]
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


def _line(svg: Element, number: int, line: Line, x: Scale, y: Scale) -> None:
    places = [f"{x.at(at)} {y.at(value)}" for at, value in thinned(line.values, _MOST_POINTS)]
    is_sparse = len(places) <= _MOST_MARKERS
    _stroke(svg, number, "M" + "L".join(places), 2.5 if len(places) < 200 else 1.5)
    markers = "".join(f"M{place}{_MARKERS[number]}" for place in places[0 if is_sparse else -1 :])
    add(svg, "path", fill=f"line{number}", d=markers)


def _stroke(svg: Element, number: int, path: str, thickness: float = 2.5) -> None:
    style = {"stroke_linejoin": "round", "stroke_dasharray": _DASHES[number]}
    add(svg, "path", "", "", f"line{number}", d=path, stroke_width=thickness, **style)


def _last_values(svg: Element, lines: Sequence[Line], x: Scale, y: Scale) -> None:
    heights = spread([y.at(line.values[-1]) + 5 for line in lines], FONT + 2, y.start + 5)
    for number, (line, height) in enumerate(zip(lines, heights, strict=True)):
        left, text = x.at(len(line.values) - 1) + 10, figure(line.values[-1])
        add(svg, "text", text, f"line{number}", x=left, y=round(height, 1), font_weight=600)


def figure(value: float) -> str:
    return (str(value) if isinstance(value, int) else f"{value:.1f}").replace("-", "\u2212")
