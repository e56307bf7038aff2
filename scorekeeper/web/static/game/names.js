// What people call the hands and the sides, where that is not what the API calls them.

/** @import { Game } from "../client/openapi.js" */

import { handNumber, nameOf } from "../client/table.js";

/**
 * Rewords a sentence of the server's, so that the hand that it is about has its place in the order
 * of play. Only the first mention changes: what follows may quote a name or a note.
 * @param {Game} game
 * @param {string} text
 */
export function inPlayOrder(game, text) {
  return text.replace(/\b(hand) (\d+)/i, (_, word, n) => `${word} ${handNumber(game, Number(n))}`);
}

/**
 * Returns a side's name. One that is made of its players' names follows any substitute: whoever
 * sits there now or, given a hand, whoever sat there for it.
 * @param {Game} game
 * @param {number} side
 * @param {{number?: number}} [hand]
 */
export function sideName(game, side, hand) {
  const { name, seats } = game.sides[side];
  if (name !== seats.map((seat) => game.players[seat].name).join(" & ")) return name;
  return seats.map((seat) => nameOf(game, seat, hand)).join(" & ");
}

/** @type {(game: Game, hand?: {number?: number}) => string[]} */
export const sideNames = (game, hand) => game.sides.map(({ side }) => sideName(game, side, hand));

/** @type {(game: Game, hand?: {number?: number}) => string[]} */
export const playerNames = (game, hand) => game.players.map(({ seat }) => nameOf(game, seat, hand));
