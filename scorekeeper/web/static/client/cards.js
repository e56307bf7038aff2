// The order of the cards, and whose turn it is to play one.

/** @import { Game, Hand, Play, Rules } from "./openapi.js" */

import { DUMMY, hasDummy, leftOf, seatsOf } from "./table.js";

export { cardName } from "./scoring/index.js";

const RANKS = [..."AKQJT98765432"];

/**
 * Returns the suit that a card counts as: a top trump is a spade.
 * @param {Rules} rules
 * @param {string} card
 */
export const suitOf = (rules, card) => (rules.top_trumps?.includes(card) ? "S" : card[1]);

/**
 * Lists the cards that count as one suit, highest first.
 * @param {Rules} rules
 * @param {string} suit
 */
export function cardsOf(rules, suit) {
  const { top_trumps: top = [], removed_cards: removed = [] } = rules;
  const elsewhere = [...top, ...removed];
  const plain = RANKS.map((rank) => rank + suit).filter((card) => !elsewhere.includes(card));
  return suit === "S" ? [...top, ...plain] : plain;
}

/**
 * Returns the seat that is winning a trick of at least one card.
 * @param {Rules & {identical_cards?: string}} rules
 * @param {Play[]} plays
 */
export function winningSeat(rules, plays) {
  const best = [...cardsOf(rules, "S"), ...cardsOf(rules, suitOf(rules, plays[0].card))];
  const ranked = rules.identical_cards === "earlier" ? plays : [...plays].reverse();
  const [winner = plays[0]] = best.flatMap((card) => ranked.filter((play) => play.card === card));
  return winner.seat;
}

/**
 * Lists the seats, clockwise. The dummy sits between the defenders.
 * @param {Game} game
 * @param {Hand} hand
 */
export function playingOrder(game, hand) {
  if (hand.order || !hasDummy(game)) return hand.order ?? seatsOf(game);
  const bidders = [1, 2, 3].map((steps) => hand.seats[leftOf(game, hand.dealer, steps)]);
  const { seat } = bidders.reduce((best, entry) =>
    (entry.bid ?? 0) > (best.bid ?? 0) ? entry : best,
  );
  return [seat, leftOf(game, seat), DUMMY, leftOf(game, seat, 2)];
}
