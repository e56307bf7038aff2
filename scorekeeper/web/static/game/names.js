// What people call the hands and the sides, where that is not what the API calls them.

/** @import { Game, Hand } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { freeNumber, handNumber, handOf, nameOf } from "../client/table.js";

/**
 * Keeps track of a hand for a dialog that is open, while other phones add hands to the game.
 * `now` gives the hand as it is, `number` the API's number for it, and `name` what people call it.
 * @param {Session} session
 * @param {Hand} hand One of the game's, or the blank hand that follows them.
 */
export function trackHand(session, hand) {
  const isBlank = !handOf(session.game, hand.number);
  const last = session.game.hands.at(-1);
  function number() {
    if (!isBlank) return session.numberOf(hand);
    const { game } = session;
    const later = game.hands.slice(last && handNumber(game, session.numberOf(last)));
    return later.find(({ played_after }) => played_after === undefined)?.number ?? freeNumber(game);
  }
  const now = () => handOf(session.game, number()) ?? { ...hand, number: number() };
  return { number, now, name: () => `hand ${handNumber(session.game, number())}` };
}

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
