// A hand's bids and tricks as a request gives them: {dealer, seats, sides}, with nothing derived.

import { bidsAsOne, entriesOf, isNil } from "./bids.js";
import { hasDummy } from "./table.js";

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

export const hasTricks = ({ seats, sides }) =>
  [...seats, ...sides].some((entry) => entry.tricks !== undefined);

/** A copy with other values in one entry. `field` is "seats" or "sides". */
export function withEntry(report, field, place, values) {
  const entries = report[field].map((entry, at) =>
    at === place ? { ...entry, ...values } : entry,
  );
  return { ...report, [field]: entries };
}

/** A copy with the entries of a sparse report laid over it. */
export function overlaid(report, { seats = [], sides = [] }) {
  const given = (entry) => JSON.parse(JSON.stringify(entry));
  const bySeat = seats.reduce(
    (at, entry) => withEntry(at, "seats", entry.seat, given(entry)),
    report,
  );
  return sides.reduce((at, entry) => withEntry(at, "sides", entry.side, given(entry)), bySeat);
}

export function tricksOf({ seats, sides }) {
  return {
    seats: seats.map(({ seat, tricks }) => ({ seat, tricks })),
    sides: sides.map(({ side, tricks }) => ({ side, tricks })),
  };
}

export function withoutTricks(report) {
  const blank = (entry) => ({ ...entry, tricks: undefined });
  return { ...report, seats: report.seats.map(blank), sides: report.sides.map(blank) };
}
