// Every hand, with the reason for every point; and the last hand in a few words.

/** @import { Game, Hand } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */

import { handNumber, nameOf, scoredHands } from "../client/table.js";
import { rulingsInForce } from "../game/contracts.js";
import { sideNames } from "../game/names.js";
import { ledgerPhrases } from "../game/phrases.js";
import { handPoints, nameTag, totalsChart } from "../game/totals.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { points, signed } from "../shared/words.js";
import { openCorrection } from "./correction.js";

/** @type {Record<string, string>} */
const STATUSES = {
  bidding: "Bidding",
  playing: "In play",
  waiting: "Waiting to be sent",
  thrown_in: "Thrown in",
  deleted: "Struck out",
  void: "Not counted, as the game had ended",
};

/** @type {(session: Session, hand: Hand) => string | false} */
const statusText = (session, { number, status }) =>
  STATUSES[status] ?? (session.isOffline && session.isUnsent(number) && "Not sent yet");

/**
 * Shows the hands in the order played, latest first.
 * @type {(session: Session, game: Game) => HTMLElement}
 */
export function ledger(session, game) {
  const hands = game.hands.map((hand) => handCard(session, game, hand)).reverse();
  return h(
    "section.ledger.stack",
    { "aria-label": "Ledger" },
    scoredHands(game).length > 0 && h("div.card", totalsChart(game)),
    hands.length
      ? hands
      : h("p.empty", "Each hand will be written here, with the reason for every point."),
    h("p.hint", game.rules_summary),
  );
}

/**
 * Shows the last hand in a few words, above the one in play.
 * @type {(session: Session, game: Game) => HTMLElement}
 */
export function recap(session, game) {
  const hand = game.hands.filter(({ number }) => number !== game.next?.hand).at(-1);
  if (!hand) return h("p.empty", game.rules_summary);
  const status = statusText(session, hand);
  // Why a hand was thrown in stands under the totals.
  const notes = hand.status === "thrown_in" ? [] : handNotes(game, hand);
  return h(
    `section.last-hand.of-${game.sides.length}`,
    h("h2", `Hand ${handNumber(game, hand.number)}`, status && `: ${status}`),
    hand.status === "scored" && handPoints(game, hand),
    notes.map((text) => h("p.notice", text)),
  );
}

/** @type {(session: Session, game: Game, hand: Hand) => Child} */
function handCard(session, game, hand) {
  const number = handNumber(game, hand.number);
  const correct = {
    "aria-label": `Correct hand ${number}`,
    onclick: () => openCorrection(session, hand),
  };
  const status = statusText(session, hand);
  const notes = [...handNotes(game, hand), ...(hand.irregularities ?? []).map(({ text }) => text)];
  return h(
    "article.hand.card",
    { "data-key": hand.number, class: hand.status },
    h(
      "div.hand-title",
      h("h2", `Hand ${number}`),
      status ? h("span.tag", status) : dealerNote(game, hand),
      session.mayScore && h("button.correct", correct, icon("pencil")),
    ),
    game.sides.map(({ side }) => sideRow(game, hand, side)),
    notes.map((text) => h("p.notice", text)),
  );
}

/** @type {(game: Game, hand: Hand) => HTMLElement} */
function dealerNote(game, hand) {
  const declared =
    hand.declarer === undefined ? "" : `, ${nameOf(game, hand.declarer, hand)} declared`;
  return h("span.hint.clip", `${nameOf(game, hand.dealer, hand)} dealt${declared}`);
}

/** @param {number} number */
const amount = (number) => h("span.amount", { class: number < 0 && "loss" }, signed(number));

/**
 * Lists a side's lines. A ruling on the whole table is in every side's, and is shown once, as a
 * note.
 * @type {(hand: Hand, side: number) => NonNullable<Hand["sides"][number]["lines"]>}
 */
const linesOf = (hand, side) =>
  (hand.sides[side].lines ?? []).filter(
    ({ ruling }) => !ruling || hand.rulings?.[ruling - 1]?.side !== undefined,
  );

/** @type {(game: Game, hand: Hand, side: number) => HTMLElement} */
function sideRow(game, hand, side) {
  const { points: scored = 0, total_after: total } = hand.sides[side];
  const names = sideNames(game, hand);
  const lines = linesOf(hand, side).map((line) =>
    h("li.line", h("span", line.text), amount(line.points)),
  );
  return h(
    `div.side.side-${side}`,
    h(
      "div.line.sum",
      nameTag(names[side], names),
      total !== undefined && [
        amount(scored),
        h("span.after", h("span.unseen", "making"), points(total)),
      ],
    ),
    h("p.reported", ledgerPhrases(game, hand, side).join(" · ")),
    h("ul", lines),
  );
}

/**
 * Lists what a hand's lines do not already say.
 * @type {(game: Game, hand: Hand) => string[]}
 */
function handNotes(game, hand) {
  const lines = game.sides.flatMap(({ side }) => linesOf(hand, side));
  const rulings = rulingsInForce(hand).filter(
    ({ number }) => !lines.some(({ ruling }) => ruling === number),
  );
  const before = game.hands[game.hands.indexOf(hand) - 1];
  const seated = (hand.substitutions ?? []).map(({ seat, name }) => {
    const left = before ? nameOf(game, seat, before) : game.players[seat].name;
    return `${name} takes ${left}'s seat.`;
  });
  return [...[...rulings, ...(hand.warnings ?? [])].map(({ text }) => text), ...seated];
}
