// The game as it will be once the waiting entries have gone through, so that play can go on with no
// signal. It follows turns and tricks, but never scores: points come only from the server.

import { sum } from "../shared/words.js";
import { contractOf, hasBid, nextBidder } from "../client/bids.js";
import { playingOrder, suitOf, winningSeat } from "../client/cards.js";
import { hasTricks, overlaid, reportOf } from "../client/report.js";
import { blankHand, DUMMY, handOf, hasDummy, leftOf, seatsOf, sideOf } from "../client/table.js";

const isOpen = (hand) => hand.status === "bidding" || hand.status === "playing";

/** A write's `effect` names a `hand`, and has a sparse `fill`, a whole `report`, a `ruling` or a `play`. */
export function projected(game, writes) {
  return writes.reduce((before, { effect }) => after(before, effect), game);
}

function after(game, effect) {
  const stored = handOf(game, effect.hand);
  if (!stored && !game.next) return game;
  const hand = stored ?? blankHand(game, effect.hand, game.next.dealer);
  if (effect.play) return withPlay(game, hand, effect.play);
  return withHand(
    game,
    effect.ruling ? ruled(game, hand, effect.ruling) : told(game, hand, effect),
  );
}

function told(game, hand, { fill, report }) {
  const said = report ?? overlaid(reportOf(game, hand), fill);
  if (!report && isOpen(hand) && !hasTricks(said)) {
    return { ...overlaid(hand, fill), status: statusOf(game, said) };
  }
  return { ...hand, ...said, status: statusOf(game, said) };
}

function statusOf(game, report) {
  if (hasTricks(report)) return "waiting";
  if (nextBidder(game, report) !== undefined) return "bidding";
  const bid = sum(game.sides.map(({ side }) => contractOf(game, report, side)));
  return bid < game.rules.min_table_bid ? "thrown_in" : "playing";
}

function ruled(game, hand, ruling) {
  const others = (hand.rulings ?? []).filter(({ number }) => number !== ruling.number);
  const stopped = ruling.ends_hand && hand.status === "playing" ? "waiting" : hand.status;
  const status = ruling.kind === "redeal" ? "thrown_in" : stopped;
  return {
    ...hand,
    status,
    rulings: [...others, { ...ruling, text: "A ruling is waiting to be sent." }],
  };
}

function withHand(game, hand) {
  const hands = handOf(game, hand.number)
    ? game.hands.map((old) => (old.number === hand.number ? hand : old))
    : [...game.hands, hand];
  return { ...game, hands, next: game.next && nextStep({ ...game, hands }) };
}

function nextStep(game) {
  const open = game.hands.find(isOpen);
  if (open?.number === game.next.hand && game.next.action === "play") return game.next;
  const hand = open ?? followingHand(game);
  const step = { hand: hand.number, dealer: hand.dealer, action: "tricks" };
  const isFirst = !game.hands.some(({ status }) => status === "scored" || status === "waiting");
  const unbid = ![...hand.seats, ...hand.sides].some(hasBid);
  const bidsItself = game.rules.first_hand_bids_itself && isFirst && unbid;
  const seat = bidsItself ? undefined : nextBidder(game, hand);
  if (seat !== undefined) return { ...step, action: "bid", seat, side: sideOf(game, seat) };
  const leader = game.rules.first_lead === "dealers_left" ? leftOf(game, hand.dealer) : undefined;
  return { ...step, bids_itself: bidsItself, leader };
}

function followingHand(game) {
  const number = Math.max(...game.hands.map((hand) => hand.number)) + 1;
  if (number === game.next.hand) return blankHand(game, number, game.next.dealer);
  const last = game.hands.at(-1);
  const again = last.status === "thrown_in" && game.rules.redeal_by === "same_dealer";
  return blankHand(game, number, again ? last.dealer : leftOf(game, last.dealer));
}

function withPlay(game, hand, play) {
  const { next, rules } = game;
  // The stream may have brought this play already.
  if (next?.hand !== hand.number || play.play !== (next.play ?? 1)) return game;
  const order = playingOrder(game, hand);
  const plays = [...(next.trick?.plays ?? []), play];
  const trick = { number: next.trick?.number ?? 1, leader: plays[0].seat, plays };
  const winning = winningSeat(rules, plays);
  const step = {
    ...next,
    action: "play",
    play: play.play + 1,
    must_lead: undefined,
    spades_broken: next.spades_broken || suitOf(rules, play.card) === "S",
    seat: order[(order.indexOf(play.seat) + 1) % order.length],
    trick: { ...trick, suit: suitOf(rules, plays[0].card), winning },
  };
  if (plays.length < order.length) return withHand({ ...game, next: step }, hand);
  const lead = { number: trick.number + 1, leader: winning, plays: [] };
  const won = { ...step, seat: winning, trick: lead, last_trick: { ...trick, winner: winning } };
  return withHand({ ...game, next: won }, withTrick(game, hand, won.last_trick));
}

function withTrick(game, hand, { number, winner }) {
  const seats = hand.seats.map((entry) => ({
    ...entry,
    won: (entry.won ?? 0) + (entry.seat === winner ? 1 : 0),
  }));
  if (number < game.tricks_per_hand) return { ...hand, seats };
  return {
    ...hand,
    status: "waiting",
    seats: seats.map((entry) => ({ ...entry, tricks: entry.won })),
  };
}
