// Reads a report of bids and tricks as a hand, and checks that the hand could have been played.

import { count, sum } from "../numbers.js";
import {
  behindBy,
  bidOf,
  bidsOf,
  checkBids,
  hasBids,
  hasDummy,
  hasTricks,
  isNil,
  KINDS,
  orderOfBids,
  seatName,
  seatToBid,
  sideBid,
  sideName,
  sideOfSeat,
  speaksForSide,
} from "./bidding.js";
import {
  byPosition,
  checkChoice,
  checkRange,
  isGiven,
  refuse,
  same,
  series,
  upTo,
} from "./input.js";
import { checkFitsRules } from "./rulings.js";

/** @import { BidInput, HandInput } from "../openapi.js" */
/** @import { Bid, Hand, State, Table, Variant } from "./types.js" */

/** @type {(variant: Variant, number: number, dealer: number, playedAfter?: number) => Hand} */
export function blankHand({ seats, sides }, number, dealer, playedAfter) {
  const none = (length = sides.length) => Array(length).fill(undefined);
  return {
    number,
    dealer,
    seatBids: none(seats),
    sideBids: none(),
    seatTricks: none(seats),
    sideTricks: none(),
    rulings: [],
    substitutions: [],
    playedAfter,
    deleted: false,
  };
}

/**
 * Returns the highest bidder of the dummy game, once all have bid.
 * @type {(table: Table, hand: Hand) => number | undefined}
 */
export function declarer(table, hand) {
  const order = orderOfBids(table, hand.dealer);
  const bids = order.map((seat) => hand.seatBids[seat]?.tricks).filter(isGiven);
  if (!hasDummy(table.variant) || bids.length < order.length) return undefined;
  return order[bids.indexOf(Math.max(...bids))];
}

/**
 * Lists, for each side, the seats whose tricks count for it.
 * @type {(table: Table, hand: Hand) => number[][]}
 */
function partnerships(table, hand) {
  const { people, sides } = table.variant;
  const chosen = declarer(table, hand);
  if (chosen === undefined) return sides;
  const defenders = upTo(people).filter((seat) => seat !== chosen);
  return upTo(people).map((seat) => (seat === chosen ? [seat, people] : defenders));
}

/**
 * Returns the stored hand, with only the bids and tricks that the report gives.
 * @type {(table: Table, report: HandInput, stored: Hand) => Hand}
 */
export function readReport(table, report, stored) {
  const { variant } = table;
  const { seatBids, sideBids, seatTricks, sideTricks } = blankHand(variant, 0, 0);
  for (const [seat, entry] of byPosition("seat", report.seats, variant.seats)) {
    seatBids[seat] = readBid(table, entry);
    seatTricks[seat] = entry.tricks;
    if (seatBids[seat] && seat >= variant.people) {
      refuse("illegal_bid", "The dummy does not bid; it has only tricks.");
    }
  }
  for (const [side, entry] of byPosition("side", report.sides, variant.sides.length)) {
    sideBids[side] = readBid(table, entry);
    sideTricks[side] = entry.tricks;
    const bids = variant.sides[side].map((seat) => seatBids[seat]);
    if (!isGiven(entry.kind) && isGiven(entry.bid) && bids.every(isGiven)) {
      const implied = sideBid(table, side, bids);
      if (implied?.tricks === entry.bid) sideBids[side] = implied;
    }
  }
  for (const [side, seats] of variant.sides.entries()) {
    const [seat, other] = seats.filter((at) => seatBids[at] && !isNil(seatBids[at]));
    const bid = seatBids[seat];
    if (!bid || isGiven(other) || sideBids[side] || seats.every((at) => seatBids[at])) continue;
    if (speaksForSide(table, bid) && !same(bid, stored.seatBids[seat])) {
      sideBids[side] = bid;
      seatBids[seat] = undefined;
    }
  }
  const dealer = report.dealer ?? stored.dealer;
  const playedAfter = report.played_after ?? stored.playedAfter;
  return { ...stored, seatBids, sideBids, seatTricks, sideTricks, dealer, playedAfter };
}

/** @type {(table: Table, entry: BidInput) => Bid | undefined} */
function readBid({ rules }, { kind, bid }) {
  if (!isGiven(kind)) {
    const canBeNil = rules.nil_points || !rules.plain_zero;
    return isGiven(bid) ? bidOf(!bid && canBeNil ? "nil" : "plain", bid) : undefined;
  }
  checkChoice("A bid's kind", kind, KINDS);
  if (!isNil({ kind })) {
    return bidOf(kind, bid ?? refuse("missing_bid", `A ${kind} bid needs its number, as "bid".`));
  }
  if (bid) refuse("illegal_bid", "A nil is a bid of no tricks, so its bid is 0.");
  return bidOf(kind, 0);
}

/** @type {(table: Table, report: HandInput) => void} */
export function checkNumbers(table, { seats = [], sides = [], dealer = 0 }) {
  for (const { bid = 0, tricks = 0 } of [...seats, ...sides]) {
    checkRange("A bid", bid, 0, table.tricks);
    checkRange("Tricks", tricks, 0, table.tricks);
  }
  checkRange("The dealer's seat", dealer, 0, table.variant.people - 1);
}

/** Fills in seats from sides and sides from seats, or refuses where they disagree. @type {(table: Table, hand: Hand) => Hand} */
export function completed(table, given) {
  const { variant } = table;
  const hand = { ...given, seatBids: [...given.seatBids], seatTricks: [...given.seatTricks] };
  hand.sideBids = variant.sides.map((seats, side) => {
    const whole = given.sideBids[side];
    for (const seat of seats) {
      if (isNil(whole) || seats.length === 1) hand.seatBids[seat] ??= whole;
      if (seats.length === 1 && !hasDummy(variant)) hand.seatTricks[seat] ??= hand.sideTricks[side];
    }
    return sideBid(table, side, bidsOf(hand, seats), whole);
  });
  if (hasDummy(variant) && !hand.sideBids.every(isGiven)) return hand;
  hand.sideTricks = partnerships(table, hand).map((seats, side) => {
    const whole = given.sideTricks[side];
    const known = seats.map((seat) => hand.seatTricks[seat]).filter(isGiven);
    const total = sum(known);
    if (known.length === seats.length) {
      if ((whole ?? total) === total) return total;
    } else if ((whole ?? total) >= total) return whole;
    const both = `${whole} by side but ${series(known)} by seat`;
    const detail = `The tricks for ${sideName(table, side)} are ${both}.`;
    return refuse("seats_and_sides_disagree", detail);
  });
  return hand;
}

/**
 * Drops the stale half of a hand that was copied from an answer and edited. Such a hand gives its
 * bids and tricks both by seat and by side, and only one may have been changed.
 * @type {(table: Table, report: Hand, stored: Hand) => Hand}
 */
export function withoutStaleSides({ variant }, report, stored) {
  const [seatBids, sideBids] = [[...report.seatBids], [...report.sideBids]];
  const [seatTricks, sideTricks] = [[...report.seatTricks], [...report.sideTricks]];
  for (const [side, seats] of variant.sides.entries()) {
    if (same(sideBids[side], stored.sideBids[side])) {
      if (bidsOf(report, seats).every(isGiven)) sideBids[side] = undefined;
    } else if (seats.length === 1 && same(seatBids[side], stored.seatBids[side])) {
      seatBids[side] = sideBids[side] ?? seatBids[side];
    }
    const isAlone = variant.sides.length === variant.seats;
    if (sideTricks[side] === stored.sideTricks[side]) {
      if (report.seatTricks.every(isGiven)) sideTricks[side] = undefined;
    } else if (isAlone && seatTricks[side] === stored.seatTricks[side]) {
      if (isGiven(sideTricks[side])) seatTricks[side] = undefined;
    }
  }
  return { ...report, seatBids, sideBids, seatTricks, sideTricks };
}

/** Refuses a hand that could not have been played at any place in the game. @type {(table: Table, hand: Hand) => void} */
export function checkHand(table, hand) {
  checkBids(table, hand);
  if (hasTricks(hand)) {
    checkBidsAreIn(table, hand);
    checkTricks(table, hand);
  }
  for (const ruling of hand.rulings) checkFitsRules(table.rules, ruling);
}

/** @type {(table: Table, hand: Hand) => void} */
function checkBidsAreIn(table, hand) {
  const seat = seatToBid(table, hand);
  if (!isGiven(seat) || (table.rules.first_hand_bids_itself && !hasBids(hand))) return;
  const side = sideOfSeat(table.variant, seat);
  const detail = hand.sideBids[side]
    ? `In suicide one of ${sideName(table, side)} must bid nil; say which.`
    : `The tricks cannot be scored yet: there is no bid from ${seatName(table, seat)}.`;
  refuse("missing_bid", detail);
}

/** @type {(table: Table, hand: Hand) => void} */
function checkTricks(table, hand) {
  const sides = partnerships(table, hand);
  for (const [side, seats] of sides.entries()) {
    for (const seat of seats.filter((at) => !isGiven(hand.seatTricks[at]))) {
      const name = seatName(table, seat);
      if (!isGiven(hand.sideTricks[side])) {
        refuse("missing_tricks", `The tricks that ${name} took are missing.`);
      }
      if (isNil(hand.seatBids[seat])) {
        refuse("missing_tricks", `${name} bid nil, so that seat's own tricks are needed.`);
      }
    }
  }
  // The dummy game's two defenders are separate sides that share one count.
  const counts = hand.sideTricks.filter((tricks, side) => {
    const first = sides.indexOf(sides[side]);
    if (hand.sideTricks[first] === tricks) return first === side;
    const both = `both give the same count, not ${hand.sideTricks[first]} and ${tricks}`;
    return refuse("wrong_trick_total", `The defenders take their tricks together, so ${both}.`);
  });
  if (sum(counts) === table.tricks) return;
  const detail = `That makes ${count(sum(counts), "trick")}, but this hand has ${table.tricks}.`;
  refuse("wrong_trick_total", detail);
}

/** @type {(table: Table, before: State) => boolean} */
export const bidsItself = (table, before) => table.rules.first_hand_bids_itself && !before.scored;

/**
 * Yields the faults that depend on earlier hands. They refuse a new entry, and are warnings on an
 * old one.
 * @param {Table} table @param {Hand} hand @param {State} before
 * @returns {Generator<{code: string, detail: string, about?: string}>}
 */
export function* objections(table, hand, before) {
  if (bidsItself(table, before)) {
    const detail = "The first hand bids itself, so it has only tricks.";
    if (hasBids(hand)) yield { code: "hand_bids_itself", detail };
  } else if (hasTricks(hand) && !hasBids(hand)) {
    yield { code: "missing_bid", detail: "Only the first hand bids itself; this one needs bids." };
  }
  const least = table.rules.blind_min_deficit;
  for (const [side, seats] of table.variant.sides.entries()) {
    const gap = behindBy(before.totals, side);
    if (gap >= least) continue;
    const was = `${sideName(table, side)} ${seats.length > 1 ? "were" : "was"} ${gap || "not"}`;
    const detail = `A side must be ${least} behind to bid blind; ${was} behind.`;
    const code = "blind_not_allowed";
    if (hand.sideBids[side]?.kind === "blind") yield { code, detail, about: `side ${side}` };
    for (const seat of seats) {
      if (hand.seatBids[seat]?.kind === "blind_nil") yield { code, detail, about: `seat ${seat}` };
    }
  }
}

/**
 * Refuses what a change would add to a hand's objections.
 * @type {(now: [Table, Hand], was: [Table, Hand], before: State) => void}
 */
export function checkNoNewObjection(now, was, before) {
  const old = [...objections(...was, before)].map(({ code, about }) => about ?? code);
  for (const { code, detail, about } of objections(...now, before)) {
    if (!old.includes(about ?? code)) refuse(code, detail);
  }
}
