// What a refereed hand is waiting for, and how to say so.

/** @import { Game, Hand, HandSeat, Next, SeatCards } from "../client/openapi.js" */

import { bidText, hasBid, isNil } from "../client/bids.js";
import { hasDummy, nameOf, sideOf } from "../client/table.js";
import { SUITS, without } from "../game/cards.js";
import { tricksNeeded, tricksWon } from "../game/contracts.js";
import { count } from "../shared/words.js";

/** @typedef {Game & {next: Next}} GameInPlay */

/** @type {(game: Game) => game is GameInPlay} */
export const isInPlay = (game) => game.next !== undefined;

/**
 * Whether the bids are in, so that the hand can take cards.
 * @param {Game} game
 */
export const isPlayable = ({ next }) => ["tricks", "pass", "play"].includes(next?.action ?? "");

/** @param {Game} game */
export const hasBegun = ({ next }) => (next?.play ?? 1) > 1;

/**
 * Returns the pass that a seat is to make in this hand, whether or not it has.
 * @type {(hand: Hand, seat: number | undefined) => NonNullable<Hand["passes"]>[number] | undefined}
 */
export const passOf = (hand, seat) => hand.passes?.find((pass) => pass.seat === seat);

/**
 * Whether a seat has entered any of its cards, and so has looked at them.
 * @type {(hand: Hand, seat: number) => boolean}
 */
export const hasLooked = (hand, seat) =>
  Boolean(hand.seats[seat]?.cards_known || hand.draws?.some((draw) => draw.seat === seat));

/**
 * Lists the cards that a seat had before it passed any: its own, and then its partner's.
 * @param {SeatCards} holding
 */
export const beforePassing = ({ dealt, cards, received = [] }) =>
  dealt ? [...dealt, ...received] : cards;

/**
 * Lists every card that a seat began play with, as far as is known, including those that it has
 * played.
 * @type {(holding: SeatCards, played: string[]) => string[]}
 */
export function startingCards(holding, played) {
  const known = without(beforePassing(holding), holding.dealt ? (holding.passed ?? []) : []);
  return [...known, ...without(played, known)];
}

/**
 * Says how a seat stands: against its own bid, or against the contract that it shares.
 * @type {(game: Game, hand: Hand, entry: HandSeat) => string}
 */
export function wonText(game, hand, entry) {
  const won = entry.won ?? 0;
  const side = sideOf(game, entry.seat) ?? hand.declarer;
  if (isNil(entry)) return `${won} of ${bidText(entry)}`;
  const needed = side === undefined ? undefined : tricksNeeded(game, hand, side);
  if (side === undefined || !needed) return `${won} won`;
  const isAlone = !hasDummy(game) && game.sides[side].seats.length === 1;
  if (isAlone) return `${won} of ${needed.total}`;
  if (!hasDummy(game) && hasBid(entry)) return `${won} of ${bidText(entry)}`;
  return `side ${tricksWon(game, hand, side)} of ${needed.total}`;
}

/**
 * Says whose turn it is. `own` is true on the phone that is to play.
 * @type {(game: GameInPlay, turn: number | undefined, own: boolean) => string}
 */
export function turnText(game, turn, own) {
  const { trick, last_trick: last } = game.next;
  if (turn === undefined) return "Who leads the lowest club?";
  const name = nameOf(game, turn);
  const isOwnSeat = own && turn < game.players.length;
  if (trick?.suit) {
    return `${isOwnSeat ? "Your turn" : `${name} to play`}, ${SUITS[trick.suit].name} led`;
  }
  if (isOwnSeat) return last ? `You won trick ${last.number}, and lead` : "You lead";
  return last ? `${name} won trick ${last.number}, and leads` : `${name} leads`;
}

/** @param {GameInPlay} game */
export const passText = (game) =>
  `${nameOf(game, game.next.seat ?? 0)} to pass ${count(game.next.cards_to_pass ?? 0, "card")}`;
