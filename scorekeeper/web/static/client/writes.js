// The entries that can wait for a signal: each is a request, with words for it and its effect.

/** @import { Bid } from "./bids.js" */
/** @import { Reason } from "./http.js" */
/** @import { BidInput, Game, Hand, HandInput, Play, RulingInput } from "./openapi.js" */
/** @import { Report } from "./report.js" */

import { bidsAsOne, bidText, isNil } from "./bids.js";
import { cardName } from "./cards.js";
import { reportOf } from "./report.js";
import { currentHand, freeNumber, handNumber, handOf, nameOf, sideOf } from "./table.js";

/**
 * What a write does to its hand. It has one member besides `hand`.
 * @typedef {object} Effect
 * @property {number} hand
 * @property {object} [fill] Adds bids or tricks.
 * @property {object} [report] Gives the whole hand.
 * @property {boolean} [strike] Strikes the hand out.
 * @property {RulingInput & {number: number}} [ruling] Makes or withdraws a ruling.
 * @property {Play} [play]
 * @property {Play} [rewind] Takes a card back.
 */

/** @typedef {Report & {played_after?: number, deleted?: boolean}} Snapshot A hand at one time. */

/**
 * An entry before it is queued.
 * @typedef {object} Draft
 * @property {string} method
 * @property {string} path Under the game's own.
 * @property {object} [body]
 * @property {string} says What it is, in the table's words.
 * @property {Effect} effect
 * @property {Snapshot} [seen] The hand as its author saw it.
 * @property {Snapshot} [result] The hand as its author left it.
 * @property {boolean} [opens] The hand did not exist until this entry.
 * @property {string} [undoes] The key of the entry that it takes back.
 */

/**
 * An entry in the queue. It is stored, so never rename a member. Those stored by release 0.1.0
 * have no `isUntried`, and no `seen`, `result` or `opens` unless `withHistory` could tell them.
 * @typedef {Draft & Progress} Write
 */

/**
 * @typedef {object} Progress
 * @property {string} key Its Idempotency-Key.
 * @property {boolean} [isUntried] The server certainly does not have it.
 * @property {number} [base] The version that it was last checked against.
 * @property {boolean} [isSentAsUndo] It goes as the server's own undo, not as its `path`.
 * @property {Reason} [problem] It holds back the queue until a person settles this.
 * @property {number} [version] Once it is recorded: the version that it made.
 * @property {number} [undoableAt] The version at which the server's undo would take it back.
 */

/**
 * Whether a write gives bids or tricks.
 * @param {Draft} write
 */
export const isReport = ({ effect }) => Boolean(effect.fill ?? effect.report);

/**
 * Whether a write replaces something, and so must name the version that it has seen.
 * @param {Draft} write
 */
export const overwrites = ({ method, path }) => method !== "PUT" || path.endsWith("correct=true");

/**
 * @param {Game} game
 * @param {Hand} hand
 * @returns {Snapshot}
 */
export function snapshotOf(game, hand) {
  const deleted = hand.status === "deleted" || undefined;
  return { ...reportOf(game, hand), played_after: hand.played_after, deleted };
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {BidInput} bid
 * @returns {Draft}
 */
export function bidWrite(game, seat, bid) {
  const hand = currentHand(game);
  const side = sideOf(game, seat);
  const isForSide = side !== undefined && !isNil(bid) && bidsAsOne(game, hand, side);
  const who = isForSide ? game.sides[side].name : nameOf(game, seat);
  return {
    method: "PUT",
    path: `/hands/${hand.number}/bids/${seat}`,
    body: bid,
    says: `${who} bid ${bidText(bid)} in hand ${handNumber(game, hand.number)}`,
    effect: { hand: hand.number, fill: {} },
  };
}

/**
 * Adds bids or tricks to the hand in play.
 * @param {Game} game
 * @param {HandInput} body
 * @returns {Draft}
 */
export function fillWrite(game, body) {
  const hand = currentHand(game).number;
  const entries = /** @type {Bid[]} */ ([...(body.seats ?? []), ...(body.sides ?? [])]);
  const hasBids = entries.some(({ kind, bid }) => (kind ?? bid) !== undefined);
  const says = `${hasBids ? "Hand" : "The tricks of hand"} ${handNumber(game, hand)}`;
  return { method: "PUT", path: `/hands/${hand}`, body, says, effect: { hand, fill: {} } };
}

/**
 * Gives a whole hand. It is a correction if the game has that hand.
 * @param {Game} game
 * @param {number} hand
 * @param {HandInput} report
 * @returns {Draft}
 */
export function handWrite(game, hand, { dealer, seats, sides, played_after }) {
  const write = { method: "PUT", effect: { hand, report: {} } };
  if (handOf(game, hand)) {
    const says = `A correction to hand ${handNumber(game, hand)}`;
    return { ...write, path: `/hands/${hand}?correct=true`, body: { dealer, seats, sides }, says };
  }
  const isForgotten = played_after !== undefined;
  const body = { dealer, seats, sides, played_after, stands: isForgotten || undefined };
  const says = isForgotten ? "A forgotten hand" : `Hand ${handNumber(game, hand)}`;
  return { ...write, path: `/hands/${hand}`, body, says };
}

/**
 * @param {Game} game
 * @param {HandInput} report
 * @param {number} playedAfter
 */
export function forgottenWrite(game, report, playedAfter) {
  return handWrite(game, freeNumber(game), { ...report, played_after: playedAfter });
}

/**
 * @param {Game} game
 * @param {number} hand
 * @returns {Draft}
 */
export function strikeWrite(game, hand) {
  const says = `Striking out hand ${handNumber(game, hand)}`;
  return { method: "DELETE", path: `/hands/${hand}`, says, effect: { hand, strike: true } };
}

/**
 * Makes a ruling, under the hand's next free number.
 * @param {Game} game
 * @param {number} hand
 * @param {RulingInput} ruling
 * @returns {Draft}
 */
export function rulingWrite(game, hand, ruling) {
  const number = (handOf(game, hand)?.rulings?.length ?? 0) + 1;
  return {
    method: "PUT",
    path: `/hands/${hand}/rulings/${number}`,
    body: ruling,
    says: `A ruling in hand ${handNumber(game, hand)}`,
    effect: { hand, ruling: { ...ruling, number } },
  };
}

/**
 * @param {Game} game
 * @param {number} hand
 * @param {number} number The ruling's.
 * @returns {Draft}
 */
export function withdrawalWrite(game, hand, number) {
  const ruling = handOf(game, hand)?.rulings?.[number - 1] ?? { kind: "" };
  return {
    method: "DELETE",
    path: `/hands/${hand}/rulings/${number}`,
    says: `Withdrawing a ruling in hand ${handNumber(game, hand)}`,
    effect: { hand, ruling: { ...ruling, number } },
  };
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {string} card
 * @param {boolean} [stands]
 * @returns {Draft}
 */
export function playWrite(game, seat, card, stands) {
  const [hand, play] = [currentHand(game).number, game.next?.play ?? 1];
  return {
    method: "PUT",
    path: `/hands/${hand}/plays/${play}`,
    body: { seat, card, stands },
    says: `${nameOf(game, seat)} played the ${cardName(card)} in hand ${handNumber(game, hand)}`,
    effect: { hand, play: { play, seat, card } },
  };
}

/**
 * Builds the write that takes back another, which the server has or may have.
 * @param {Game} game With that write in force.
 * @param {Write} write
 * @returns {Draft}
 */
export function inverseOf(game, write) {
  const { hand, ruling, play } = write.effect;
  const { path, seen, result } = write;
  const about = { says: `Undoing: ${write.says}`, undoes: write.key, seen: result };
  if (play) return { method: "DELETE", path, effect: { hand, rewind: play }, ...about };
  if (ruling && write.method === "PUT") {
    return { ...withdrawalWrite(game, hand, ruling.number), ...about };
  }
  if (ruling) {
    const restoring = { method: "PUT", path: `${path}?correct=true`, body: ruling };
    return { ...restoring, effect: write.effect, ...about };
  }
  const wasForgotten = write.opens && result?.played_after !== undefined;
  if (!seen || seen.deleted || wasForgotten) return { ...strikeWrite(game, hand), ...about };
  return { ...handWrite(game, hand, seen), ...about };
}

/**
 * Returns the same write, for a game in which some hands have other numbers.
 * @param {Write} write
 * @param {Map<number, number>} numbers From old to new.
 * @returns {Write}
 */
export function renumbered(write, numbers) {
  /** @type {<Placed extends object | undefined>(placed: Placed) => Placed} */
  const replaced = (placed) => {
    const after = numbers.get(Object(placed).played_after);
    return after === undefined ? placed : { ...placed, played_after: after };
  };
  const hand = numbers.get(write.effect.hand) ?? write.effect.hand;
  return {
    ...write,
    path: write.path.replace(/\d+/, String(hand)),
    body: replaced(write.body),
    effect: { ...write.effect, hand },
    seen: replaced(write.seen),
    result: replaced(write.result),
  };
}
