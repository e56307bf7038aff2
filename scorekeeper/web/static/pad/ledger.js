// Every hand, with the reason for every point.

import { reportPhrases } from "../game/phrases.js";
import { nameOf, scoredHands } from "../client/table.js";
import { totalsChart } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { points, signed } from "../shared/words.js";
import { openCorrection } from "./correction.js";

export const STATUSES = {
  bidding: "Bidding",
  playing: "In play",
  waiting: "Waiting to be sent",
  thrown_in: "Thrown in",
  deleted: "Struck out",
  void: "After the end: not counted",
};

export function ledger(session, game) {
  const hands = game.hands.map((hand) => handCard(session, game, hand)).reverse();
  return h(
    "section.ledger.stack",
    { "aria-label": "Ledger" },
    scoredHands(game).length > 0 && h("div.card", totalsChart(session.recorded)),
    hands.length
      ? hands
      : h("p.empty", "Each hand will be written here, with the reason for every point."),
    h("p.hint", game.rules_summary),
  );
}

function handCard(session, game, hand) {
  const correct = {
    "aria-label": `Correct hand ${hand.number}`,
    onclick: () => openCorrection(session, hand),
  };
  return h(
    "article.hand.card",
    { "data-key": hand.number, class: hand.status },
    h(
      "div.hand-title",
      h("h2", `Hand ${hand.number}`),
      STATUSES[hand.status] ? h("span.tag", STATUSES[hand.status]) : dealerNote(game, hand),
      session.mayScore && h("button.correct", correct, icon("pencil")),
    ),
    game.sides.map((side) => sideRow(game, hand, side)),
    handNotes(game, hand).map((text) => h("p.notice", text)),
    hand.irregularities?.map(({ text }) => h("p.notice", text)),
  );
}

function dealerNote(game, hand) {
  const declared =
    hand.declarer === undefined ? "" : `, ${nameOf(game, hand.declarer, hand)} declared`;
  return h("span.hint.clip", `${nameOf(game, hand.dealer, hand)} dealt${declared}`);
}

function sideRow(game, hand, { side, name }) {
  const { lines = [], points: scored, total_after: total } = hand.sides[side];
  const amount = (number) => h("span.amount", { class: number < 0 && "loss" }, signed(number));
  return h(
    `div.side.side-${side}`,
    h(
      "div.line.sum",
      h("bdi.clip", name),
      total !== undefined && [
        amount(scored),
        h("span.after", h("span.unseen", "making"), points(total)),
      ],
    ),
    h("p.reported", reportPhrases(game, hand, side).join(" · ")),
    h(
      "ul",
      lines.map((line) => h("li.line", h("span", line.text), amount(line.points))),
    ),
  );
}

/** What the lines do not already say. */
export function handNotes(game, hand) {
  const lines = hand.sides.flatMap((side) => side.lines ?? []);
  const isLine = ({ number }) => lines.some(({ ruling }) => ruling === number);
  const rulings = (hand.rulings ?? []).filter((ruling) => !ruling.withdrawn && !isLine(ruling));
  const seated = ({ seat, name }) => `${name} takes ${game.players[seat].name}'s seat.`;
  return [
    ...[...rulings, ...(hand.warnings ?? [])].map(({ text }) => text),
    ...(hand.substitutions ?? []).map(seated),
  ];
}
