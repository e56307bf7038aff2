// What is always in sight: each side's total and bags, whose turn it is, and the chart.

import { lineChart } from "../shared/chart.js";
import { h } from "../shared/dom.js";
import { count, points, range, signed } from "../shared/words.js";
import { bagsText, totalsText, turnPhrases } from "./phrases.js";
import { scoredHands } from "../client/table.js";

const MOST_PIPS = 12;
const NEAR_PENALTY = 2;
const USUAL_LENGTH = "-500".length;

/** `more` may add something beneath each side. */
export function totals(game, more = () => null) {
  const isLong = game.sides.some(({ total }) => points(total).length > USUAL_LENGTH);
  const tile = (side) =>
    h(
      `li.total.side-${side.side}`,
      { class: game.outcome?.winner === side.side && "winner" },
      h("bdi.name.clip", side.name),
      h("strong.points", { class: isLong && "long" }, points(side.total)),
      bags(game, side),
      more(side),
    );
  return h(`ul.totals.of-${game.sides.length}`, { "aria-label": "Totals" }, game.sides.map(tile));
}

/** Only the names are clipped, so that long ones cannot hide whose turn it is. */
export function turnLine(game) {
  const phrase = ([who, does], at) => [
    at > 0 && h("span", " · "),
    h("bdi.clip", who),
    h("span", ` ${does}`),
  ];
  return h("p.phrase", turnPhrases(game).map(phrase));
}

function bags(game, side) {
  const limit = game.rules.bag_limit <= MOST_PIPS ? game.rules.bag_limit : 0;
  const pips = range(1, limit).map((bag) => h("i", { class: bag <= side.bags && "full" }));
  const sets = game.rules.sets_to_lose ? ` · ${count(side.sets, "set")}` : "";
  return h(
    "span.bags",
    { class: side.bags > 0 && side.bags_until_penalty <= NEAR_PENALTY && "loss" },
    h("span.pips", pips),
    bagsText(game, side) + sets,
  );
}

/** What each side scored in one hand, and why. */
export function handPoints(game, hand) {
  const side = ({ side, points, lines }) =>
    h(
      `li.side-${side}`,
      h("strong", h("span.unseen", game.sides[side].name), signed(points)),
      h("span", lines.map(({ text }) => text).join(" · ")),
    );
  return h("ul", hand.sides.map(side));
}

export function totalsChart(game, size) {
  const hands = scoredHands(game);
  const series = game.sides.map(({ side, name, starting_total }) => ({
    name,
    values: [starting_total, ...hands.map((hand) => hand.sides[side].total_after)],
  }));
  const label = `Totals over ${count(hands.length, "hand")}, ending at ${totalsText(game)}`;
  return lineChart({ label, series, goal: game.rules.target, ...size });
}
