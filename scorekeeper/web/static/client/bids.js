// The bids of a hand, which are made by seat or for a side as a whole.

/** @import { BidRange, Game } from "./openapi.js" */
/** @import { Report } from "./report.js" */

import { range, sum } from "./numbers.js";
import { isNil } from "./scoring/bidding.js";
import { hasPartners } from "./table.js";

export { isNil } from "./scoring/bidding.js";
export { allowedBids, nextBidder } from "./scoring/index.js";

/** @typedef {{kind?: string, bid?: number}} Bid */

/** @param {Bid} entry */
export const hasBid = (entry) => entry.kind !== undefined;

/**
 * Lists the entries of a side's seats.
 * @param {Game} game
 * @param {Pick<Report, "seats">} hand
 * @param {number} side
 */
export const entriesOf = (game, hand, side) => game.sides[side].seats.map((at) => hand.seats[at]);

/**
 * Whether the side has one number between its partners.
 * @param {Game} game
 * @param {Pick<Report, "seats" | "sides">} hand
 * @param {number} side
 */
export function bidsAsOne(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  if (!hasPartners(game) || (entries.every(hasBid) && !entries.every(isNil))) return false;
  return game.rules.bidding === "side" || (hasBid(hand.sides[side]) && !entries.every(hasBid));
}

/**
 * Returns the tricks that a side has bid, once that is known.
 * @param {Game} game
 * @param {Pick<Report, "seats" | "sides">} hand
 * @param {number} side
 */
export function contractOf(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  return entries.every(hasBid) ? sum(entries.map(({ bid }) => bid)) : hand.sides[side].bid;
}

/**
 * Lists the numbers that may be bid with one kind of bid.
 * @param {BidRange[]} allowed
 * @param {string} kind
 */
export function numbersOf(allowed, kind) {
  return allowed.flatMap((bids) => (bids.kind === kind ? range(bids.min, bids.max) : []));
}

/**
 * Words a bid as it is said: "4", "nil" or "blind 6". With no bid, it is empty.
 * @param {Bid} entry
 */
export function bidText({ kind, bid }) {
  if (isNil({ kind })) return String(kind).replace("_", " ");
  return kind === "blind" ? `blind ${bid}` : String(bid ?? "");
}
