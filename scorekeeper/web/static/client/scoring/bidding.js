// Who sits where, which bids are legal, and whose turn it is to make one.

import { sum } from "../numbers.js";
import { isGiven, Refusal, refuse, same, series, upTo } from "./input.js";
import { leastToAdd } from "./rules.js";

/** @import { BidRange } from "../openapi.js" */
/** @import { Bid, Bids, Hand, Rules, Table, Variant } from "./types.js" */

export const KINDS = ["plain", "nil", "blind_nil", "blind"];

/** @type {(kind: string, tricks: number) => Bid} */
export const bidOf = (kind, tricks) => ({ kind, tricks });

/** @param {{kind?: string} | undefined} bid */
export const isNil = (bid) => bid?.kind === "nil" || bid?.kind === "blind_nil";

/** @param {Bid} bid */
export const bidText = (bid) =>
  isNil(bid) ? bid.kind.replace("_", " ") : `${bid.kind === "blind" ? "blind " : ""}${bid.tricks}`;

/** @type {(bids: Bids) => number} */
export const bidTotal = (bids) => sum(bids.map((bid) => bid?.tricks));

/** @param {Hand} hand */
export const hasBids = (hand) => [...hand.seatBids, ...hand.sideBids].some(isGiven);

/** @param {Hand} hand */
export const hasTricks = (hand) => [...hand.seatTricks, ...hand.sideTricks].some(isGiven);

/** @type {(hand: Hand, seats: number[]) => Bids} */
export const bidsOf = (hand, seats) => seats.map((seat) => hand.seatBids[seat]);

/**
 * Lists those of the seats that bid nil.
 * @type {(hand: Hand, seats: number[]) => number[]}
 */
export const nilsAmong = (hand, seats) => seats.filter((seat) => isNil(hand.seatBids[seat]));

/** @param {Variant} variant */
export const hasPartners = (variant) => variant.sides.length < variant.people;

/** @param {Variant} variant */
export const hasDummy = (variant) => variant.seats > variant.people;

/** @type {(variant: Variant, seat: number) => number} */
export const sideOfSeat = (variant, seat) => seat % variant.sides.length;

/** @type {(table: Table, seat: number) => string} */
export const seatName = (table, seat) => table.names[seat] ?? "the dummy";

/** @type {(table: Pick<Table, "variant" | "names">, side: number) => string} */
export const sideName = ({ variant, names }, side) =>
  variant.sides[side].map((seat) => names[seat]).join(" & ");

/**
 * Lists the seats in their turn to bid.
 * @type {(table: Table, dealer: number) => number[]}
 */
export function orderOfBids({ variant, rules }, dealer) {
  const order = upTo(variant.people).map((step) => (dealer + step + 1) % variant.people);
  const sides = variant.sides.length;
  if (rules.bidding !== "side") return order;
  return upTo(sides).flatMap((turn) => order.filter((_, at) => at % sides === turn));
}

/** @type {(table: Table, hand: Hand) => number | undefined} */
export function seatToBid(table, hand) {
  return orderOfBids(table, hand.dealer).find((seat) => {
    const side = sideOfSeat(table.variant, seat);
    const nils = nilsAmong(hand, table.variant.sides[side]);
    const owesNil = table.rules.bid_style === "suicide" && !nils.length;
    return !hand.seatBids[seat] && (owesNil || !hand.sideBids[side]);
  });
}

/** Whether one partner's bid is the number for the side. @type {(table: Table, bid: Bid) => boolean} */
export const speaksForSide = ({ variant, rules }, bid) =>
  hasPartners(variant) && !isNil(bid) && (bid.kind === "blind" || rules.bidding === "side");

/** @type {(totals: number[], side: number) => number} */
export const behindBy = (totals, side) => Math.max(...totals) - totals[side];

/**
 * Returns the side's contract, from its seats' bids and any that was given for the side as a whole.
 * @type {(table: Table, side: number, bids: Bids, given?: Bid) => Bid | undefined}
 */
export function sideBid(table, side, bids, given) {
  const known = bids.filter(isGiven);
  const [kind, other] = new Set(known.filter((bid) => !isNil(bid)).map((bid) => bid.kind));
  const total = bidTotal(known);
  if (other) {
    illegal("A blind contract is the whole side's bid, so neither partner can bid by sight.");
  }
  if (known.length === bids.length) {
    const nil = known.every((bid) => bid.kind === "blind_nil") ? "blind_nil" : "nil";
    const implied = bidOf(kind ?? nil, total);
    if (!given || same(given, implied)) return implied;
  } else if (!given || (total <= given.tricks && (kind ?? given.kind) === given.kind)) return given;
  const both = `${bidText(given)} by side but ${series(known.map(bidText))} by seat`;
  return refuse("seats_and_sides_disagree", `The bid for ${sideName(table, side)} is ${both}.`);
}

/** @type {(table: Table, hand: Hand) => void} */
export function checkBids(table, hand) {
  for (const [side, seats] of table.variant.sides.entries()) {
    checkSide(table, bidsOf(hand, seats), hand.sideBids[side]);
  }
  if (!mustTotalTricks(table, hand)) return;
  const forced = hand.sideBids.every(isGiven)
    ? ""
    : " That would leave the last bidder no other choice.";
  illegal(`The bids may not add up to ${table.tricks}, the tricks in the hand.${forced}`);
}

/** @param {Table} table */
export const highestBid = ({ rules, tricks }) => Math.min(rules.max_side_bid || tricks, tricks);

/** Whether the bids are barred from totalling the tricks, and can do nothing else. @type {(table: Table, hand: Hand) => boolean} */
function mustTotalTricks(table, hand) {
  const { rules } = table;
  if (rules.bids_may_equal_tricks) return false;
  const contracts = table.variant.sides.map((seats, side) => {
    const known = bidsOf(hand, seats).filter(isGiven);
    if (hand.sideBids[side]) return hand.sideBids[side].tricks;
    if (rules.nil_points && known.every(isNil)) return undefined;
    const least = bidTotal(known) + leastToAdd(rules, seats.length - known.length);
    return Math.max(least, rules.min_side_bid) === highestBid(table)
      ? highestBid(table)
      : undefined;
  });
  return contracts.every(isGiven) && sum(contracts) === table.tricks;
}

/**
 * Lists every bid that the seat may make. Each is tried against the checks, so that a prompt cannot
 * disagree with a refusal.
 * @type {(table: Table, hand: Hand, seat: number, totals: number[], kinds?: string[]) => BidRange[]}
 */
export function legalBids(table, hand, seat, totals, kinds = KINDS) {
  const side = sideOfSeat(table.variant, seat);
  const seats = table.variant.sides[side];
  /** @param {Bid} bid */
  const isLegal = (bid) => {
    const forSide = speaksForSide(table, bid);
    if (forSide && hand.sideBids[side]) return false;
    const tried = { ...hand, seatBids: [...hand.seatBids], sideBids: [...hand.sideBids] };
    if (!forSide) tried.seatBids[seat] = bid;
    const bids = bidsOf(tried, seats);
    try {
      tried.sideBids[side] = sideBid(table, side, bids, forSide ? bid : hand.sideBids[side]);
      checkSide(table, bids, tried.sideBids[side]);
      return !mustTotalTricks(table, tried);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  const mayGoBlind = behindBy(totals, side) >= table.rules.blind_min_deficit;
  /** @type {BidRange[]} */
  const ranges = [];
  for (const kind of kinds) {
    if (isBanned(table.rules, kind) || (kind.startsWith("blind") && !mayGoBlind)) continue;
    for (const n of upTo(isNil({ kind }) ? 1 : table.tricks + 1)) {
      if (!isLegal(bidOf(kind, n))) continue;
      const last = ranges.at(-1);
      if (last?.kind === kind && last.max === n - 1) last.max = n;
      else ranges.push({ kind, min: n, max: n });
    }
  }
  return ranges;
}

/** @type {(detail: string) => never} */
const illegal = (detail) => refuse("illegal_bid", detail);

/** @type {(table: Table, bids: Bids, whole?: Bid) => void} */
function checkSide(table, bids, whole) {
  const { rules } = table;
  const known = bids.filter(isGiven);
  for (const bid of known) checkKind(rules, bid);
  if (rules.bid_style === "suicide") checkSuicide(table, known, whole);
  if (whole && !isNil(whole)) {
    checkKind(rules, whole);
    checkContract(table, whole);
  } else if (!whole && known.length) {
    const [soFar, waiting, most] = [bidTotal(known), bids.length - known.length, highestBid(table)];
    checkNotTooHigh(table, soFar);
    if (soFar + leastToAdd(rules, waiting) <= most) return;
    const why = `each must bid at least 1, and a side at most ${most}`;
    illegal(`A bid of ${soFar} leaves ${waiting > 1 ? "a" : "the"} partner no legal bid: ${why}.`);
  }
}

/** @type {(table: Table, tricks: number) => void} */
function checkNotTooHigh(table, tricks) {
  const most = highestBid(table);
  if (tricks > most) illegal(`A side can bid at most ${most}; this one bid ${tricks}.`);
}

/** @type {(rules: Rules, kind: string) => boolean} */
function isBanned(rules, kind) {
  const { nil_points: nil, blind_nil_points: blind_nil, blind_min_bid: blind } = rules;
  return { nil, blind_nil, blind }[kind] === 0;
}

/** @type {(rules: Rules, bid: Bid) => void} */
function checkKind(rules, bid) {
  if (isBanned(rules, bid.kind)) {
    const what = bid.kind === "blind" ? "blind contracts" : bidText(bid);
    illegal(`This game is played without ${what}.`);
  }
  if (bid.kind === "plain" && !bid.tricks && !rules.plain_zero) {
    illegal(`A bid must be at least 1${rules.nil_points ? ", or nil" : ""}.`);
  }
}

/** @type {(table: Table, contract: Bid) => void} */
function checkContract(table, contract) {
  const { variant, rules } = table;
  checkNotTooHigh(table, contract.tricks);
  const isBlind = contract.kind === "blind" && rules.blind_min_bid > rules.min_side_bid;
  const least = isBlind ? rules.blind_min_bid : rules.min_side_bid;
  const who = `${hasPartners(variant) ? "A side" : "A player"}${isBlind ? " going blind" : ""}`;
  if (contract.tricks < least)
    illegal(`${who} must bid at least ${least}; this one bid ${contract.tricks}.`);
}

/** @type {(table: Table, known: Bid[], whole?: Bid) => void} */
function checkSuicide(table, known, whole) {
  const nils = known.filter(isNil).length;
  if (known.length === 2 && nils !== 1) {
    illegal(`In suicide exactly one partner bids nil; ${nils ? "both" : "neither"} did.`);
  }
  if (!known.length || nils) return;
  // The partner will have to bid nil, so this bid is the whole contract.
  checkContract(table, known[0]);
  if (whole && !same(whole, known[0])) {
    const bids = `${bidText(known[0])}, not ${bidText(whole)}`;
    illegal(`In suicide the partner bids nil, so the side's bid is ${bids}.`);
  }
}
