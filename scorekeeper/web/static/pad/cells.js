// The boxes of a hand's sheet, and what typing into one does to the hand's report.

/** @import { Game, Hand } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */
/** @import { Refusal } from "../shared/faults.js" */

import { bidsAsOne, entriesOf, hasBid, isNil, nextBidder } from "../client/bids.js";
import { withEntry } from "../client/report.js";
import { biddingOrder, DUMMY, hasDummy, hasPartners, nameOf, sideOf } from "../client/table.js";
import { sideName } from "../game/names.js";
import { sum } from "../shared/words.js";

/** @typedef {{kind: NonNullable<Hand["seats"][number]["kind"]>, bid: number}} Bid */

/**
 * One box: the bid or the tricks of one seat, or of partners together.
 * @typedef {object} Cell
 * @property {string} key
 * @property {"bid" | "tricks"} row
 * @property {"seats" | "sides"} field With `place`, the entry of the report that it shows.
 * @property {number} place
 * @property {number[]} seats
 * @property {number | undefined} side
 * @property {string} name
 */

const NO_BID = { kind: undefined, bid: undefined };

/** @type {(game: Game, report: Report, row: Cell["row"], seat: number) => Cell} */
function seatCell(game, report, row, seat) {
  const [key, name] = [`${row}-seat-${seat}`, nameOf(game, seat, report)];
  return { row, field: "seats", place: seat, seats: [seat], side: sideOf(game, seat), key, name };
}

/** @type {(game: Game, report: Report, row: Cell["row"], asOne: (side: number) => boolean) => Cell[]} */
function cellsOf(game, report, row, asOne) {
  return game.sides.flatMap(({ side, seats }) => {
    if (!asOne(side)) return seats.map((seat) => seatCell(game, report, row, seat));
    const [key, name] = [`${row}-side-${side}`, sideName(game, side, report)];
    return [{ row, field: "sides", place: side, seats, side, key, name }];
  });
}

/** @type {(game: Game, report: Report) => Cell[]} */
export const bidCells = (game, report) =>
  cellsOf(game, report, "bid", (side) => bidsAsOne(game, report, side));

/** @type {(game: Game, report: Report, side: number) => boolean} */
const hasNil = (game, report, side) => entriesOf(game, report, side).some(isNil);

/**
 * Lists the boxes for tricks. A nil bidder's own count is always needed.
 * @type {(game: Game, report: Report, bySide: boolean) => Cell[]}
 */
export function trickCells(game, report, bySide) {
  const own = cellsOf(game, report, "tricks", (side) => bySide && !hasNil(game, report, side));
  return hasDummy(game) && !bySide ? [...own, seatCell(game, report, "tricks", DUMMY)] : own;
}

/** @type {(game: Game, report: Report) => boolean} */
export const mayCountBySide = (game, report) =>
  hasPartners(game) && game.sides.some(({ side }) => !hasNil(game, report, side));

/** @type {(report: Report, cell: Cell) => Report["seats" | "sides"][number]} */
export const entryOf = (report, cell) => report[cell.field][cell.place];

/**
 * Lists the boxes that are still to be bid, in the order of bidding.
 * @type {(game: Game, report: Report) => Cell[]}
 */
export function unbidCells(game, report) {
  const bidder = nextBidder(game, { number: 0, ...report });
  if (bidder === undefined) return [];
  const cells = bidCells(game, report);
  return biddingOrder(game, report.dealer)
    .flatMap((seat) => cells.filter((cell) => cell.seats.includes(seat)))
    .filter((cell) => cell.seats.includes(bidder) || !hasBid(entryOf(report, cell)))
    .filter((cell) => !cell.seats.every((seat) => hasBid(report.seats[seat])));
}

/**
 * Reads the counts in these boxes. Once the rest decide the last, it is filled in.
 * Returns the report with only those counts, the boxes still empty, and any tricks too many.
 * @type {(game: Game, report: Report, cells: Cell[]) => {report: Report, missing: Cell[], excess: number}}
 */
export function counted(game, report, cells) {
  const blank = cells.filter((cell) => entryOf(report, cell).tricks === undefined);
  const left = game.tricks_per_hand - sum(cells.map((cell) => entryOf(report, cell).tricks ?? 0));
  // The dummy game's defenders, counted by side, both give the same tricks.
  const addsUp = !(hasDummy(game) && cells[0].field === "sides");
  const isDecided = addsUp && (left === 0 || (left > 0 && blank.length === 1));
  /** @type {(field: Cell["field"], place: number) => number | undefined} */
  const shown = (field, place) => {
    if (!cells.some((cell) => cell.field === field && cell.place === place)) return undefined;
    return report[field][place].tricks ?? (isDecided ? left : undefined);
  };
  return {
    report: {
      ...report,
      seats: report.seats.map((entry, place) => ({ ...entry, tricks: shown("seats", place) })),
      sides: report.sides.map((entry, place) => ({ ...entry, tricks: shown("sides", place) })),
    },
    missing: isDecided ? [] : blank,
    excess: addsUp && !isDecided ? -left : 0,
  };
}

/**
 * Carries the counts over when the sheet changes between counting by player and by side. Partners'
 * counts are added up; they are kept too, and come back if they still make the side's.
 * @type {(game: Game, report: Report, bySide: boolean) => Report}
 */
export function regrouped(game, report, bySide) {
  const shown = counted(game, report, trickCells(game, report, !bySide)).report;
  let after = report;
  for (const { side, seats } of game.sides) {
    if (hasNil(game, report, side)) continue;
    const own = seats.flatMap((seat) => (bySide ? shown : report).seats[seat].tricks ?? []);
    const whole = shown.sides[side].tricks;
    if (bySide && own.length === seats.length) {
      after = withEntry(after, "sides", side, { tricks: sum(own) });
      for (const [at, seat] of seats.entries()) {
        after = withEntry(after, "seats", seat, { tricks: own[at] });
      }
    } else if (
      !bySide &&
      whole !== undefined &&
      own.length === seats.length &&
      sum(own) !== whole
    ) {
      for (const seat of seats) after = withEntry(after, "seats", seat, { tricks: undefined });
    }
  }
  return after;
}

/**
 * Puts a bid into the report. A number for partners together belongs to their side.
 * @type {(game: Game, report: Report, cell: Cell, seat: number, bid: Bid) => Report}
 */
export function withBid(game, report, cell, seat, bid) {
  const side = cell.side ?? seat;
  const isSides =
    hasPartners(game) && !isNil(bid) && (cell.field === "sides" || bid.kind === "blind");
  const next = isSides
    ? withEntry(report, "sides", side, bid)
    : withEntry(report, "seats", seat, bid);
  const entries = entriesOf(game, next, side);
  const areAllNil = entries.every(isNil);
  if (!isSides) return areAllNil ? withEntry(next, "sides", side, NO_BID) : next;
  const replaced = entries.filter((entry) => areAllNil || !isNil(entry));
  return replaced.reduce((at, entry) => withEntry(at, "seats", entry.seat, NO_BID), next);
}

/** @type {(report: Report, cell: Cell) => Report} */
export function withoutBid(report, cell) {
  const cleared = withEntry(report, cell.field, cell.place, NO_BID);
  return cell.seats.reduce((at, seat) => withEntry(at, "seats", seat, NO_BID), cleared);
}

/**
 * Finds the boxes that a refusal points at. A report lists every seat and side, so a position in
 * the request is a seat or a side.
 * @type {(cells: Cell[], refusal: Refusal) => Cell[]}
 */
export function cellsAtFault(cells, { errors = [] }) {
  return errors.flatMap(({ pointer = "" }) => {
    const [, field, place, member] = pointer.split("/");
    if (field !== "seats" && field !== "sides") return [];
    const row = member === "bid" || member === "kind" ? "bid" : "tricks";
    return cells.filter((cell) => {
      const places = field === "sides" ? [cell.side] : cell.seats;
      return cell.row === row && (place === undefined || places.includes(Number(place)));
    });
  });
}
