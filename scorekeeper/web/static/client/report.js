// A hand's bids and tricks as a request gives them, with nothing derived.

/** @import { Game, HandSeat, HandSide } from "./openapi.js" */

import { bidsAsOne, entriesOf, isNil } from "./bids.js";
import { copy } from "./scoring/input.js";
import { hasDummy } from "./table.js";

/**
 * A hand, or what has been reported of one. It has an entry for every seat and side, in order.
 * @typedef {object} Report
 * @property {number} dealer
 * @property {HandSeat[]} seats
 * @property {HandSide[]} sides
 * @property {number} [number]
 * @property {number} [declarer]
 */

/** @typedef {{seats?: HandSeat[], sides?: HandSide[]}} Entries Some of a report's entries. */

/**
 * Returns what was reported of a hand. A side keeps only what its seats do not add up to.
 * @param {Game} game
 * @param {Report} hand
 * @returns {Report}
 */
export function reportOf(game, hand) {
  const seats = hand.seats.map(({ seat, kind, bid, tricks }) => ({ seat, kind, bid, tricks }));
  const sides = hand.sides.map(({ side, kind, bid, tricks }) => {
    const counted = hasDummy(game) ? seats : entriesOf(game, hand, side);
    return {
      side,
      ...(bidsAsOne(game, hand, side) && !isNil({ kind }) && { kind, bid }),
      ...(counted.some((entry) => entry.tricks === undefined) && { tricks }),
    };
  });
  return { dealer: hand.dealer, seats, sides };
}

/** @param {Pick<Report, "seats" | "sides">} report */
export const hasTricks = ({ seats, sides }) =>
  [...seats, ...sides].some((entry) => entry.tricks !== undefined);

/**
 * Returns a copy with other values in one entry.
 * @template {Report} Whole
 * @param {Whole} report
 * @param {"seats" | "sides"} field
 * @param {number} place
 * @param {Partial<HandSeat & HandSide>} values
 * @returns {Whole}
 */
export function withEntry(report, field, place, values) {
  const entries = report[field].map((entry, at) =>
    at === place ? { ...entry, ...values } : entry,
  );
  return { ...report, [field]: entries };
}

/**
 * Returns a copy with the values of some entries laid over it.
 * @template {Report} Whole
 * @param {Whole} report
 * @param {Entries} entries
 * @returns {Whole}
 */
export function overlaid(report, { seats = [], sides = [] }) {
  // A copy has no undefined members, which would blank the report's.
  const bySeat = seats.reduce(
    (at, entry) => withEntry(at, "seats", entry.seat, copy(entry)),
    report,
  );
  return sides.reduce((at, entry) => withEntry(at, "sides", entry.side, copy(entry)), bySeat);
}

/** @param {Report} report */
export function tricksOf({ seats, sides }) {
  return {
    seats: seats.map(({ seat, tricks }) => ({ seat, tricks })),
    sides: sides.map(({ side, tricks }) => ({ side, tricks })),
  };
}

/**
 * @template {Report} Whole
 * @param {Whole} report
 * @returns {Whole}
 */
export function withoutTricks(report) {
  const blank = (/** @type {object} */ entry) => ({ ...entry, tricks: undefined });
  return { ...report, seats: report.seats.map(blank), sides: report.sides.map(blank) };
}
