// Who sits where, read from the game's document.

import { range } from "./numbers.js";

export const DUMMY = 3;

export const hasPartners = (game) => game.sides.length < game.players.length;
export const hasDummy = (game) => game.variant === "three_player_dummy";
export const seatsOf = (game) => range(0, hasDummy(game) ? DUMMY : game.players.length - 1);
export const sideOf = (game, seat) => game.sides.find(({ seats }) => seats.includes(seat))?.side;
export const leftOf = (game, seat, steps = 1) => (seat + steps) % game.players.length;
export const handOf = (game, number) => game.hands.find((hand) => hand.number === number);
export const scoredHands = (game) => game.hands.filter((hand) => hand.status === "scored");

/** Whoever sits there now; or, given a hand, whoever sat there for it. */
export function nameOf(game, seat, hand) {
  const player = game.players[seat];
  if (!player) return "Dummy";
  const until = game.hands.findIndex(({ number }) => number === hand?.number);
  if (until < 0) return player.substitute ?? player.name;
  const substitutions = game.hands.slice(0, until + 1).flatMap((past) => past.substitutions ?? []);
  return substitutions.filter((taken) => taken.seat === seat).at(-1)?.name ?? player.name;
}

export function biddingOrder(game, dealer) {
  const order = range(1, game.players.length).map((steps) => leftOf(game, dealer, steps));
  const bySide = hasPartners(game) && game.rules.bidding === "side";
  return bySide ? [order[0], order[2], order[1], order[3]] : order;
}

export function blankHand(game, number, dealer) {
  const seats = seatsOf(game).map((seat) => ({ seat }));
  const sides = game.sides.map(({ side }) => ({ side }));
  return { number, dealer, status: "bidding", seats, sides };
}

/**
 * Each {hand, found} that the cards prove and no ruling answers: in the hand in play and, because
 * its last card can prove one, in the hand before.
 */
export function unansweredFaults(game) {
  const number = game.next?.hand;
  const previous = game.hands.filter((hand) => hand.number !== number).at(-1);
  return [game.next?.play > 1 ? undefined : previous, handOf(game, number)]
    .filter((hand) => hand && hand.status !== "deleted")
    .flatMap((hand) => (hand.irregularities ?? []).map((found) => ({ hand, found })))
    .filter(({ found }) => !found.ruling);
}

/** The hand that the game is waiting on, which is blank until its first entry. */
export function currentHand(game) {
  return handOf(game, game.next.hand) ?? blankHand(game, game.next.hand, game.next.dealer);
}
