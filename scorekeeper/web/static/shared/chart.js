// A line chart in the page's own colours.

import { h, svg } from "./dom.js";
import { points, range } from "./words.js";

/** @typedef {{name: string, values: number[]}} Series A value for each step from 0. */
/** @typedef {(value: number) => number} Scale */

const MARGIN = { left: 44, right: 12, top: 10, bottom: 22 };
const MAX_LABELS = 10;

/**
 * Draws a line for each series.
 * @param {object} chart
 * @param {string} chart.label What the chart shows, for those who cannot see it.
 * @param {Series[]} chart.series
 * @param {number} [chart.goal] Drawn as a broken line.
 * @param {number} [chart.width]
 * @param {number} [chart.height]
 */
export function lineChart({ label, series, goal, width = 360, height = 180 }) {
  const all = [...series.flatMap(({ values }) => values), ...(goal ? [goal] : [])];
  const levels = roundLevels(Math.min(...all), Math.max(...all));
  const steps = Math.max(1, ...series.map(({ values }) => values.length - 1));
  const x = scale(0, steps, MARGIN.left, width - MARGIN.right);
  const y = scale(levels[0], levels[levels.length - 1], height - MARGIN.bottom, MARGIN.top);
  /** @type {(kind: string, level: number) => SVGElement} */
  const across = (kind, level) =>
    svg(`line.${kind}`, { x1: x(0), x2: x(steps), y1: y(level), y2: y(level) });
  const labelled = range(1, steps).filter((step) => step % Math.ceil(steps / MAX_LABELS) === 0);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    levels.map((level) => [
      across("level", level),
      svg("text.end", { x: x(0) - 8, y: y(level) + 4 }, points(level)),
    ]),
    labelled.map((step) => svg("text", { x: x(step), y: height - 4 }, step)),
    goal ? across("goal", goal) : null,
    series.map(({ values }, index) => line(values, index, x, y)),
  );
  return h("figure.chart", drawing, h("figcaption", series.map(legend)));
}

/** @type {(values: number[], index: number, x: Scale, y: Scale) => SVGElement} */
function line(values, index, x, y) {
  const corners = values.map((value, step) => `${x(step)},${y(value)}`).join(" ");
  return svg(
    `g.series.side-${index}`,
    svg("polyline", { points: corners }),
    svg("circle", { cx: x(values.length - 1), cy: y(values[values.length - 1]), r: 4 }),
  );
}

/** @type {(series: Series, index: number) => HTMLElement} */
function legend({ name }, index) {
  const sample = svg("polyline", { points: "2,4 26,4" });
  const key = svg(`svg.series.side-${index}`, { viewBox: "0 0 28 8", "aria-hidden": true }, sample);
  return h("span", key, h("bdi", name));
}

/** @type {(low: number, high: number, from: number, to: number) => Scale} */
export function scale(low, high, from, to) {
  return (value) => Math.round(from + ((value - low) / (high - low)) * (to - from));
}

/**
 * Chooses a few round numbers that enclose `low` and `high`.
 * @type {(low: number, high: number) => number[]}
 */
export function roundLevels(low, high) {
  const rough = Math.max(high - low, 5) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10) * power;
  const first = Math.floor(low / gap);
  return range(first, Math.max(first + 1, Math.ceil(high / gap))).map((level) => level * gap);
}
