// What is always in sight: each side's total and bags, whose turn it is, and the chart.

/** @import { Game, Hand, Side } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */

import { scoredHands } from "../client/table.js";
import { lineChart } from "../shared/chart.js";
import { h } from "../shared/dom.js";
import { namePieces } from "../shared/same-names.js";
import { count, points, range, signed } from "../shared/words.js";
import { playerNames, sideName, sideNames } from "./names.js";
import { bagsText, totalsText, turnPhrases } from "./phrases.js";

const MAX_PIPS = 12;
const NEAR_PENALTY = 2;
const USUAL_LENGTH = "-500".length;

/**
 * Shows a name on one line. Where it is cut short, it stays distinct from the `others`.
 * @param {string} name
 * @param {readonly string[]} others
 */
export function nameTag(name, others, selector = "bdi") {
  const pieces = namePieces(name, others);
  if (pieces.length === 1) return h(`${selector}.clip`, name);
  return h(
    `${selector}.pieces`,
    // A screen reader would say each piece as a word.
    { role: "img", "aria-label": name },
    pieces.map((piece) => h("span", piece)),
  );
}

/**
 * Shows a tile for each side.
 * @param {Game} game
 * @param {(side: Side) => Child} [more] Adds something beneath a side's total.
 */
export function totals(game, more = () => null) {
  const isLong = game.sides.some(({ total }) => points(total).length > USUAL_LENGTH);
  const names = sideNames(game);
  // Six people on two or three tiles: their names wrap, rather than leave a partner out.
  const wraps = game.players.length > 4 && game.sides.length < game.players.length;
  const tiles = game.sides.map((side) =>
    h(
      `li.total.side-${side.side}`,
      { class: game.outcome?.winner === side.side && "winner" },
      nameTag(names[side.side], wraps ? [] : names, wraps ? "bdi.name.wraps" : "bdi.name"),
      h("strong.points", { class: isLong && "long" }, points(side.total)),
      bags(game, side),
      more(side),
    ),
  );
  return h(`ul.totals.of-${game.sides.length}`, { "aria-label": "Totals" }, tiles);
}

/**
 * Shows who deals and whose turn it is. Only the names are cut short, so long ones hide nothing.
 * @param {Game} game
 */
export function turnLine(game) {
  const phrases = turnPhrases(game).map(([who, does], at) => [
    at > 0 && h("span", " · "),
    nameTag(who, alike(game, who)),
    h("span", ` ${does}`),
  ]);
  return h("p.phrase", phrases);
}

/**
 * Lists the names that one could be taken for: the other players', or the other sides'.
 * @type {(game: Game, name: string) => string[]}
 */
const alike = (game, name) =>
  playerNames(game).includes(name) ? playerNames(game) : sideNames(game);

/** @type {(game: Game, side: Side) => HTMLElement} */
function bags(game, side) {
  const { bag_limit: limit = 0, sets_to_lose: setsToLose } = game.rules;
  const pips = range(1, limit <= MAX_PIPS ? limit : 0).map((bag) =>
    h("i", { class: bag <= side.bags && "full" }),
  );
  const isNear = side.bags > 0 && (side.bags_until_penalty ?? Infinity) <= NEAR_PENALTY;
  return h(
    "span.bags",
    { class: isNear && "loss" },
    h("span.pips", pips),
    bagsText(game, side) + (setsToLose ? ` · ${count(side.sets, "set")}` : ""),
  );
}

/**
 * Shows what each side scored in one hand, and why.
 * @type {(game: Game, hand: Hand) => HTMLElement}
 */
export function handPoints(game, hand) {
  const rows = hand.sides.map(({ side, points: scored = 0, lines = [] }) =>
    h(
      `li.side-${side}`,
      h("strong", h("span.unseen", sideName(game, side, hand)), signed(scored)),
      h("span", lines.map(({ text }) => text).join(" · ")),
    ),
  );
  return h("ul", rows);
}

/**
 * Lists a side's total at the start, and after each scored hand.
 * @type {(game: Game, side: number) => number[]}
 */
export const runningTotals = (game, side) => [
  game.sides[side].starting_total,
  ...scoredHands(game).map((hand) => hand.sides[side].total_after ?? 0),
];

/**
 * Draws each side's total, hand by hand.
 * @param {Game} game
 * @param {{width?: number, height?: number}} [size]
 */
export function totalsChart(game, size) {
  const series = game.sides.map(({ side }) => ({
    name: sideName(game, side),
    values: runningTotals(game, side),
  }));
  const label = `Totals over ${count(scoredHands(game).length, "hand")}, ending at ${totalsText(game)}`;
  return lineChart({ label, series, goal: game.rules.target, ...size });
}
