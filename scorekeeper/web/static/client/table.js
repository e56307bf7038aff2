// Who sits where, and which hand is which, read from a game's document.

/** @import { Game, Hand } from "./openapi.js" */

import { range } from "./numbers.js";

export { biddingOrder, sideOf } from "./scoring/index.js";

export const DUMMY = 3;

/** @param {Game} game */
export const hasPartners = (game) => game.sides.length < game.players.length;

/** @param {Game} game */
export const hasDummy = (game) => game.variant === "three_player_dummy";

/**
 * Lists the seats that hold cards, the dummy's too.
 * @param {Game} game
 */
export const seatsOf = (game) => range(0, hasDummy(game) ? DUMMY : game.players.length - 1);

/**
 * @param {Game} game
 * @param {number} seat
 */
export const leftOf = (game, seat, steps = 1) => (seat + steps) % game.players.length;

/**
 * @param {Game} game
 * @param {number | undefined} number
 */
export const handOf = (game, number) => game.hands.find((hand) => hand.number === number);

/** @param {Game} game */
export const scoredHands = (game) => game.hands.filter((hand) => hand.status === "scored");

/**
 * Returns the number that a new hand gets, wherever in the order of play it goes.
 * @param {Game} game
 */
export const freeNumber = (game) => game.hands.length + 1;

/**
 * Returns a hand's place in the order of play, which is what people call it. The API numbers a
 * forgotten hand last, wherever it belongs.
 * @param {Game} game
 * @param {number} number The API's number.
 */
export function handNumber(game, number) {
  const index = game.hands.findIndex((hand) => hand.number === number);
  return index < 0 ? number : index + 1;
}

/**
 * Names whoever sits in a seat now; or, given a hand, whoever sat there for it.
 * @param {Game} game
 * @param {number} seat
 * @param {{number?: number}} [hand]
 */
export function nameOf(game, seat, hand) {
  const player = game.players[seat];
  if (!player) return "Dummy";
  const until = game.hands.findIndex(({ number }) => number === hand?.number);
  if (until < 0) return player.substitute ?? player.name;
  const substitutions = game.hands.slice(0, until + 1).flatMap((past) => past.substitutions ?? []);
  return substitutions.filter((taken) => taken.seat === seat).at(-1)?.name ?? player.name;
}

/**
 * @param {Game} game
 * @param {number} number
 * @param {number} dealer
 * @returns {Hand}
 */
export function blankHand(game, number, dealer) {
  const seats = seatsOf(game).map((seat) => ({ seat }));
  const sides = game.sides.map(({ side }) => ({ side }));
  return { number, dealer, status: "bidding", seats, sides };
}

/**
 * Lists each fault that the cards prove and no ruling answers: in the hand in play and, because its
 * last card can prove one, in the hand before.
 * @param {Game} game
 */
export function unansweredFaults(game) {
  const number = game.next?.hand;
  const previous = game.hands.filter((hand) => hand.number !== number).at(-1);
  return [(game.next?.play ?? 1) > 1 ? undefined : previous, handOf(game, number)]
    .flatMap((hand) => (hand && hand.status !== "deleted" ? [hand] : []))
    .flatMap((hand) => (hand.irregularities ?? []).map((found) => ({ hand, found })))
    .filter(({ found }) => !found.ruling);
}

/**
 * Returns the hand that the game is waiting on, which is blank until its first entry. Once the game
 * is over, it is the blank hand that would have followed.
 * @param {Game} game
 */
export function currentHand(game) {
  const { hand = freeNumber(game), dealer = game.first_dealer } = game.next ?? {};
  return handOf(game, hand) ?? blankHand(game, hand, dealer);
}
