// The bids of a hand, which are made by seat or for a side as a whole.

import { range, sum } from "./numbers.js";
import { biddingOrder, hasPartners, sideOf } from "./table.js";

export const hasBid = (entry) => entry.kind !== undefined;
export const isNil = (entry) => entry.kind === "nil" || entry.kind === "blind_nil";
export const entriesOf = (game, hand, side) => game.sides[side].seats.map((at) => hand.seats[at]);

/** Whether the side has one number between its partners. */
export function bidsAsOne(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  if (!hasPartners(game) || (entries.every(hasBid) && !entries.every(isNil))) return false;
  return game.rules.bidding === "side" || (hasBid(hand.sides[side]) && !entries.every(hasBid));
}

export function contractOf(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  return entries.every(hasBid) ? sum(entries.map(({ bid }) => bid)) : hand.sides[side].bid;
}

export function nextBidder(game, hand) {
  return biddingOrder(game, hand.dealer).find((seat) => {
    const side = sideOf(game, seat);
    const owesNil = game.rules.bid_style === "suicide" && !entriesOf(game, hand, side).some(isNil);
    return !hasBid(hand.seats[seat]) && (owesNil || !hasBid(hand.sides[side]));
  });
}

/**
 * The bids to offer a seat, in the form of `next.allowed_bids`. The server's own list is used
 * wherever it applies; this stands in for it out of turn and with no signal. The server still judges.
 */
export function likelyBids(game, hand, seat) {
  const { rules, tricks_per_hand: tricks } = game;
  const side = sideOf(game, seat);
  const asOne = bidsAsOne(game, hand, side);
  const partner = entriesOf(game, hand, side).find((entry) => entry.seat !== seat);
  const known = !asOne && partner && hasBid(partner) ? partner : undefined;
  const suicide = rules.bid_style === "suicide";
  const completes = asOne || !partner || known || suicide;
  const owed = completes ? rules.min_side_bid - (known?.bid ?? 0) : 0;
  const mayCount = !(suicide && known && !isNil(known));
  const mayNil = partner && isNil(partner) ? !suicide : !known || owed <= 0;
  const min = Math.max(rules.plain_zero ? 0 : 1, owed);
  return [
    mayCount && { kind: "plain", min, max: tricks - (known?.bid ?? 0) },
    mayNil && rules.nil_points && { kind: "nil", min: 0, max: 0 },
    mayNil && rules.blind_nil_points && { kind: "blind_nil", min: 0, max: 0 },
    rules.blind_min_bid && !known?.bid && { kind: "blind", min: rules.blind_min_bid, max: tricks },
  ].filter(Boolean);
}

export function numbersOf(allowed, kind) {
  const bids = allowed.find((offered) => offered.kind === kind);
  return bids ? range(bids.min, bids.max) : [];
}
