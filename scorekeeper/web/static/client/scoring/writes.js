// Recording and correcting hands, rulings and substitutions. Each write returns its target's hand
// as it is to be, or nothing if the game has that already.

import {
  bidsOf,
  bidText,
  hasBids,
  hasTricks,
  isNil,
  seatName,
  sideName,
  sideOfSeat,
} from "./bidding.js";
import { LIMITS } from "./declarations.generated.js";
import { handView, shownName, statusOfGame } from "./document.js";
import {
  blankHand,
  checkHand,
  checkNoNewObjection,
  checkNumbers,
  completed,
  readReport,
  withoutStaleSides,
} from "./hands.js";
import { copy, isGiven, Refusal, refuse, same } from "./input.js";
import { isOpen, stateAt, tableFor } from "./ledger.js";
import { checkFitsRules, checkRuling, describe, playStopped, readRuling } from "./rulings.js";

/** @import { BidInput, HandInput } from "../openapi.js" */
/** @import { Bid, Hand, Ledger, Ruling, Target } from "./types.js" */

/** @type {(ledger: Ledger, number: number) => Target} */
export function recordedTarget(ledger, number) {
  const index = ledger.hands.findIndex(({ hand }) => hand.number === number);
  if (index < 0) refuse("not_found", `This game has no hand ${number}.`);
  return { ...ledger.hands[index], ledger, index };
}

/**
 * Returns a recorded hand, or the next to be opened.
 * @type {(ledger: Ledger, number: number, stands?: boolean, playedAfter?: number) => Target}
 */
export function targetFor(ledger, number, stands, playedAfter) {
  const order = ledger.hands.map(({ hand }) => hand.number);
  if (order.includes(number)) return recordedTarget(ledger, number);
  if (number < 1) refuse("not_found", "Hands are numbered from 1.");
  const index = indexAfter(order, playedAfter);
  if (!stands) checkTakesHand(ledger, index);
  if (number !== order.length + 1) {
    refuse("out_of_sequence", `The next hand is ${order.length + 1}, not ${number}.`);
  }
  if (number > LIMITS.hands)
    refuse("limit_reached", `A game can have at most ${LIMITS.hands} hands.`);
  const before = stateAt(ledger, index);
  const hand = blankHand(ledger.setup.variant, number, before.dealer, playedAfter);
  return { ledger, index, hand, before, table: tableFor(ledger.setup, hand, before) };
}

/**
 * Returns where a hand goes among these hand numbers.
 * @type {(order: number[], playedAfter?: number) => number}
 */
export function indexAfter(order, playedAfter) {
  const index = isGiven(playedAfter) ? [0, ...order].indexOf(playedAfter) : order.length;
  const detail = `There is no hand ${playedAfter} for this one to follow. To put it first, give 0.`;
  return index < 0 ? refuse("out_of_range", detail) : index;
}

/** @type {(ledger: Ledger, index: number) => void} */
export function checkTakesHand(ledger, index) {
  checkNotAbandoned(ledger);
  if (isGiven(stateAt(ledger, index).winner)) gameOver(ledger);
  const open = index === ledger.hands.length && ledger.hands.find(isOpen);
  if (open) refuse("out_of_sequence", `Hand ${open.hand.number} is not finished yet.`);
}

/** @param {Ledger} ledger */
function checkNotAbandoned(ledger) {
  if (statusOfGame(ledger) !== "abandoned") return;
  refuse("game_over", 'This game was abandoned. To play on, set its status to "in_progress".');
}

/** @type {(ledger: Ledger) => never} */
export function gameOver(ledger) {
  const { names, winner: side = 0 } = stateAt(ledger);
  const winner = shownName({ ...ledger.setup, players: names }, side);
  return refuse("game_over", `The game is over: ${winner} won.`);
}

/** Refuses what contradicts a recorded hand. @type {(target: Target, detail: string) => never} */
export function conflict({ ledger, index }, detail) {
  const hand = copy(handView(ledger.hands[index]));
  throw Object.assign(new Refusal("hand_conflict", detail), { hand });
}

/** @type {(target: Target, report: HandInput) => Hand | undefined} */
export function recordHand(target, report) {
  const { hand: stored, ledger, status } = target;
  /** Refuses a hand that was given up: most likely these are the bids of its redeal. */
  const checkNotGivenUp = () => {
    if (status !== "deleted" && status !== "thrown_in") return;
    const was = `Hand ${stored.number} was ${stored.deleted ? "struck out" : "thrown in"}`;
    conflict(target, `${was}. The next free number is ${ledger.hands.length + 1}.`);
  };
  let hand;
  try {
    hand = filledIn(target, report);
  } catch (error) {
    if (error instanceof Refusal && error.code === "hand_conflict") checkNotGivenUp();
    throw error;
  }
  if (status && same(hand, stored)) return undefined;
  checkNotEmpty(hand, report);
  checkNotGivenUp();
  const hasLateNil = !same(hand.seatBids.map(isNil), stored.seatBids.map(isNil));
  if (status === "scored" && hasBids(stored) && hasLateNil) {
    conflict(target, `Hand ${hand.number} was scored without that nil.`);
  }
  if (!report.stands && status !== "scored") {
    checkNotAbandoned(ledger);
    // By a forfeit in this very hand.
    if (status === "void" && !isGiven(target.before.winner)) gameOver(ledger);
  }
  checkLegal(target, hand, report.stands);
  return hand;
}

/**
 * Returns the stored hand with its gaps filled from the report, unless the two contradict.
 * @type {(target: Target, report: HandInput) => Hand}
 */
export function filledIn(target, report) {
  const { table, hand: stored } = target;
  const given = readReport(table, report, stored);
  const it = `Hand ${stored.number}`;
  if (target.status && given.dealer !== stored.dealer) {
    conflict(target, `${it} was dealt by ${seatName(table, stored.dealer)}.`);
  }
  if (given.playedAfter !== stored.playedAfter) {
    conflict(target, `${it} is recorded at another place in the game.`);
  }
  /** @type {<T extends Bid | number | undefined>(old: T[], now: T[], name: typeof seatName) => T[]} */
  const merge = (old, now, name) =>
    old.map((was, at) => {
      if (!isGiven(was) || !isGiven(now[at]) || same(was, now[at])) return was ?? now[at];
      const value = /** @type {Bid | number} */ (was);
      const did = typeof value === "number" ? `took ${value}` : `bid ${bidText(value)}`;
      return conflict(target, `${it} already says that ${name(table, at)} ${did}.`);
    });
  const merged = {
    ...given,
    seatBids: merge(stored.seatBids, given.seatBids, seatName),
    sideBids: merge(stored.sideBids, given.sideBids, sideName),
    seatTricks: merge(stored.seatTricks, given.seatTricks, seatName),
    sideTricks: merge(stored.sideTricks, given.sideTricks, sideName),
  };
  checkNumbers(table, report);
  try {
    return completed(table, merged);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "seats_and_sides_disagree")) throw error;
    completed(table, given); // throws, if the report disagrees with itself
    return conflict(target, `That does not fit hand ${stored.number}. ${error.detail}`);
  }
}

/** @type {(hand: Hand, report: HandInput) => void} */
export function checkNotEmpty(hand, report) {
  if (hasBids(hand) || hasTricks(hand) || isGiven(report.dealer)) return;
  refuse("missing_bid", "This hand has neither bids nor tricks.");
}

/** @type {(target: Target, hand: Hand, stands?: boolean) => void} */
export function checkLegal(target, hand, stands) {
  const { table } = target;
  if (hasTricks(hand) && playStopped(hand)) {
    conflict(target, `A ruling stopped hand ${hand.number}, so it has no tricks.`);
  }
  checkHand(table, hand);
  if (!stands) checkNoNewObjection([table, hand], [table, target.hand], target.before);
}

/** Replaces a hand's bids and tricks. @type {(target: Target, report: HandInput) => Hand | undefined} */
export function correctHand(target, report) {
  const { table, hand: stored } = target;
  const hasEntries = report.seats?.length || report.sides?.length;
  let hand;
  if (!hasEntries && isGiven(report.dealer ?? report.played_after)) {
    // Whoever corrects only the dealer, or the hand's place, does not mean to lose its score.
    const { dealer, playedAfter } = readReport(table, report, stored);
    hand = toBeAddedUp({ ...stored, dealer, playedAfter });
  } else if (isGiven(report.status)) {
    hand = withoutStaleSides(table, readReport(table, report, stored), stored);
  } else {
    // Read as if for the first time: the bids that it replaces must not colour it.
    hand = readReport(table, report, { ...stored, seatBids: [] });
  }
  return corrected(target, hand, report);
}

/**
 * Clears the sides' tricks, so that they are added up again from the seats'. In the dummy game a
 * new bid or dealer can mean new partnerships.
 * @type {(hand: Hand) => Hand}
 */
const toBeAddedUp = (hand) =>
  hand.seatTricks.every(isGiven)
    ? { ...hand, sideTricks: hand.sideTricks.map(() => undefined) }
    : hand;

/** @type {(seat: number, bid: BidInput) => HandInput} */
export function oneBid(seat, bid) {
  if (isGiven(bid.kind ?? bid.bid)) return { seats: [{ ...bid, seat }] };
  return refuse("missing_bid", 'Give a number as "bid", or a "kind" such as nil.');
}

/** Replaces one seat's bid, and keeps the rest of the hand. @type {(target: Target, seat: number, report: HandInput) => Hand | undefined} */
export function correctBid(target, seat, report) {
  const { table, hand: stored } = target;
  const side = sideOfSeat(table.variant, seat);
  const seats = table.variant.sides[side];
  const given = readReport(table, report, stored);
  const [own, whole] = [given.seatBids[seat], given.sideBids[side]];
  const [seatBids, sideBids] = [[...stored.seatBids], [...stored.sideBids]];
  for (const at of seats) if (whole && !isNil(seatBids[at])) seatBids[at] = undefined;
  const endsBlind = sideBids[side]?.kind === "blind" && own?.kind === "plain";
  if (whole || endsBlind || bidsOf(stored, seats).every(isGiven)) sideBids[side] = whole;
  seatBids[seat] = own;
  return corrected(target, toBeAddedUp({ ...stored, seatBids, sideBids }), report);
}

/** @type {(target: Target, given: Hand, report: HandInput) => Hand | undefined} */
function corrected(target, given, report) {
  checkNumbers(target.table, report);
  const hand = { ...completed(target.table, given), deleted: false };
  if (same(hand, target.hand)) return undefined;
  checkNotEmpty(hand, report);
  // A hand that moves was really played, so whatever its new place makes of it is a warning.
  const moves = hand.playedAfter !== target.hand.playedAfter;
  if (moves) indexOfMoved(target, hand);
  checkLegal(target, hand, report.stands || moves);
  return hand;
}

/**
 * Returns where a changed hand goes in the order of play.
 * @type {(target: Target, hand: Hand) => number}
 */
export function indexOfMoved({ ledger, index, hand: stored }, hand) {
  if (hand.playedAfter === stored.playedAfter) return index;
  const others = ledger.hands.map((other) => other.hand.number).filter((n) => n !== hand.number);
  return indexAfter(others, hand.playedAfter);
}

/** @type {(target: Target, k: number, given: Ruling, stands?: boolean) => Hand | undefined} */
export function makeRuling(target, k, given, stands) {
  const { table, hand } = target;
  const ruling = readRuling(table, given);
  const next = hand.rulings.length + 1;
  if (k < next) {
    const stored = findRuling(hand, k);
    const repeated = { ...stored, ...copy({ ...ruling, withdrawn: undefined }) };
    repeated.ends_hand ||= stored.ends_hand;
    if (same(repeated, stored)) return undefined;
    conflict(target, `Ruling ${k} of hand ${hand.number} is already "${describe(table, stored)}".`);
  }
  if (k > next)
    refuse("out_of_sequence", `The next ruling of hand ${hand.number} is ${next}, not ${k}.`);
  if (!stands) checkNotAbandoned(target.ledger);
  checkRulingCount(k);
  return withCheckedRuling(target, k, ruling);
}

/** @param {number} rulings */
export function checkRulingCount(rulings) {
  if (rulings <= LIMITS.rulings) return;
  refuse("limit_reached", `A hand can have at most ${LIMITS.rulings} rulings.`);
}

/** @type {(target: Target, k: number, given: Ruling) => Hand | undefined} */
export function correctRuling(target, k, given) {
  const stored = findRuling(target.hand, k);
  let ruling = readRuling(target.table, given);
  const [was, now] = [stored, ruling].map(({ kind, side, seat }) => [kind, side, seat]);
  // A correction that does not speak of the offence leaves the ruling answering the same one.
  if (same(was, now) && !ruling.offence)
    ruling = { ...ruling, offence: stored.offence, play: stored.play };
  return same(ruling, stored) ? undefined : withCheckedRuling(target, k, ruling);
}

/** @type {(target: Target, k: number) => Hand | undefined} */
export function withdrawRuling({ hand }, k) {
  const stored = findRuling(hand, k);
  return stored.withdrawn ? undefined : withRuling(hand, k, { ...stored, withdrawn: true });
}

/** @type {(hand: Hand, k: number) => Ruling} */
const findRuling = (hand, k) =>
  hand.rulings[k - 1] ?? refuse("not_found", `Hand ${hand.number} has no ruling ${k}.`);

/** @type {(target: Target, k: number, ruling: Ruling) => Hand} */
function withCheckedRuling(target, k, ruling) {
  const { table, hand } = target;
  const was = `Hand ${hand.number} was`;
  if (hand.deleted) conflict(target, `${was} struck out, so a ruling there would not count.`);
  if (ruling.ends_hand && hasTricks(hand))
    conflict(target, `${was} played out, so a ruling cannot stop it.`);
  checkRuling(table, ruling);
  checkFitsRules(table.rules, ruling);
  return withRuling(hand, k, ruling);
}

/** @type {(hand: Hand, k: number, ruling: Ruling) => Hand} */
const withRuling = (hand, k, ruling) => ({
  ...hand,
  rulings: [...hand.rulings.slice(0, k - 1), ruling, ...hand.rulings.slice(k)],
});

/** @type {(target: Target, seat: number, name: string, stands?: boolean) => Hand | undefined} */
export function substitute(target, seat, name, stands) {
  const { number, substitutions } = target.hand;
  const sitting = substitutions.find((taken) => taken.seat === seat)?.name;
  if (!sitting && !stands) checkNotAbandoned(target.ledger);
  if (sitting && sitting !== name) {
    conflict(target, `${sitting} already takes seat ${seat} from hand ${number}.`);
  }
  return seated(target, seat, name);
}

/** Seats a substitute or, with no name, takes one back. @type {(target: Target, seat: number, name?: string) => Hand | undefined} */
export function seated({ hand }, seat, name) {
  if (name === hand.substitutions.find((taken) => taken.seat === seat)?.name) return undefined;
  const others = hand.substitutions.filter((taken) => taken.seat !== seat);
  return { ...hand, substitutions: name ? [...others, { seat, name }] : others };
}
