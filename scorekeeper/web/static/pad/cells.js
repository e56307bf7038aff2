// The boxes of a hand's sheet. A cell is {key, row, field, place, seats, side, name}: the bid or the
// tricks (`row`) of one entry (`field`, `place`) of a report, standing for one seat or for partners.

import { bidsAsOne, entriesOf, hasBid, isNil, nextBidder } from "../client/bids.js";
import { withEntry } from "../client/report.js";
import { biddingOrder, DUMMY, hasDummy, hasPartners, nameOf, sideOf } from "../client/table.js";
import { sum } from "../shared/words.js";

const NO_BID = { kind: undefined, bid: undefined };

function seatCell(game, report, row, seat) {
  const cell = { row, field: "seats", place: seat, seats: [seat], side: sideOf(game, seat) };
  return { ...cell, key: `${row}-seat-${seat}`, name: nameOf(game, seat, report) };
}

function sideCell(row, { side, seats, name }) {
  return { row, field: "sides", place: side, seats, side, key: `${row}-side-${side}`, name };
}

function cellsOf(game, report, row, asOne) {
  return game.sides.flatMap((side) =>
    asOne(side.side)
      ? sideCell(row, side)
      : side.seats.map((seat) => seatCell(game, report, row, seat)),
  );
}

export const bidCells = (game, report) =>
  cellsOf(game, report, "bid", (side) => bidsAsOne(game, report, side));

/** A nil bidder's own count is always needed. */
export function trickCells(game, report, bySide) {
  const asOne = (side) => bySide && !entriesOf(game, report, side).some(isNil);
  const dummy = hasDummy(game) && !bySide ? [seatCell(game, report, "tricks", DUMMY)] : [];
  return [...cellsOf(game, report, "tricks", asOne), ...dummy];
}

export const mayCountBySide = (game, report) =>
  hasPartners(game) && game.sides.some(({ side }) => !entriesOf(game, report, side).some(isNil));

export const entryOf = (report, cell) => report[cell.field][cell.place];

/** In the order of bidding, the cells that are still to be bid. */
export function unbidCells(game, report) {
  if (nextBidder(game, report) === undefined) return [];
  const cells = bidCells(game, report);
  const waits = (cell) =>
    cell.seats.includes(nextBidder(game, report)) || !hasBid(entryOf(report, cell));
  return biddingOrder(game, report.dealer)
    .map((seat) => cells.find((cell) => cell.seats.includes(seat)))
    .filter((cell) => waits(cell) && !cell.seats.every((seat) => hasBid(report.seats[seat])));
}

/** The report with only these cells' counts. Once the rest decide the last, it is filled in. */
export function counted(game, report, cells) {
  const typed = (cell) => entryOf(report, cell).tricks;
  const blank = cells.filter((cell) => typed(cell) === undefined);
  const left = game.tricks_per_hand - sum(cells.map((cell) => typed(cell) ?? 0));
  // The dummy game's defenders, counted by side, both give the same tricks.
  const addsUp = !(hasDummy(game) && cells[0].field === "sides");
  const decided = addsUp && (left === 0 || (left > 0 && blank.length === 1));
  const only = (field) => (entry, place) => {
    const cell = cells.find((shown) => shown.field === field && shown.place === place);
    return { ...entry, tricks: cell && (entry.tricks ?? (decided ? left : undefined)) };
  };
  return {
    report: {
      ...report,
      seats: report.seats.map(only("seats")),
      sides: report.sides.map(only("sides")),
    },
    missing: decided ? [] : blank,
    excess: addsUp && !decided ? -left : 0,
  };
}

/** Where a seat's bid is kept: a number for both partners belongs to their side. */
export function placeOfBid(game, cell, seat, bid) {
  const forSide =
    hasPartners(game) && !isNil(bid) && (cell.field === "sides" || bid.kind === "blind");
  return forSide ? ["sides", cell.side] : ["seats", seat];
}

export function withBid(game, report, cell, seat, bid) {
  const [field, place] = placeOfBid(game, cell, seat, bid);
  const next = withEntry(report, field, place, bid);
  const entries = entriesOf(game, next, cell.side);
  const doubleNil = entries.every(isNil);
  if (field === "seats") return doubleNil ? withEntry(next, "sides", cell.side, NO_BID) : next;
  const replaced = entries.filter((entry) => doubleNil || !isNil(entry));
  return replaced.reduce((at, entry) => withEntry(at, "seats", entry.seat, NO_BID), next);
}

export function withoutBid(report, cell) {
  const cleared = withEntry(report, cell.field, cell.place, NO_BID);
  return cell.seats.reduce((at, seat) => withEntry(at, "seats", seat, NO_BID), cleared);
}

/** The cells that a refusal points at. A report lists every seat and side, so positions are places. */
export function cellsAtFault(cells, { errors }) {
  return errors.flatMap(({ pointer }) => {
    const [, field, place, member] = pointer.split("/");
    const row = member === "bid" || member === "kind" ? "bid" : "tricks";
    const named = (cell) => (field === "sides" ? [cell.side] : cell.seats).includes(Number(place));
    const pointsAt = (cell) => cell.row === row && (place === undefined || named(cell));
    return field === "seats" || field === "sides" ? cells.filter(pointsAt) : [];
  });
}
