// What each hand does to the game: its status, its scores, and whether it ends the game.

import { bidTotal, hasBids, hasTricks, seatToBid } from "./bidding.js";
import { ENDINGS } from "./declarations.generated.js";
import { bidsItself } from "./hands.js";
import { isGiven, upTo } from "./input.js";
import { tableOf } from "./rules.js";
import { inForce, playStopped, rulingLines } from "./rulings.js";
import { pointsOf, scoreSide } from "./scoring.js";

/** @import { Hand, Ledger, Score, Settled, Setup, State, Table } from "./types.js" */

/** @param {{status?: string}} hand */
export const isOpen = ({ status }) => status === "bidding" || status === "playing";

/** Scores the hands, which are in the order of play. @type {(setup: Setup, hands: Hand[]) => Ledger} */
export function ledgerOf(setup, hands) {
  /** @type {Ledger} */
  const ledger = { setup, hands: [] };
  for (const hand of hands) ledger.hands.push(settle(setup, hand, stateAt(ledger)));
  return ledger;
}

/**
 * Returns the state before the hand at this index; by default, after the last.
 * @param {Ledger} ledger @returns {State}
 */
export function stateAt({ setup, hands }, index = hands.length) {
  if (index) return hands[index - 1].after;
  const none = setup.sides.map(() => 0);
  return afterScoring(tableOf(setup.variant, setup.rules, setup.players), {
    dealer: setup.firstDealer,
    names: setup.players,
    totals: setup.sides.map((side) => side.starting_total),
    bags: setup.sides.map((side) => side.starting_bags),
    sets: none,
    setsInARow: none,
    scored: 0,
    forfeited: [],
    lost: [],
  });
}

/**
 * Returns the table for a hand, with its substitutes seated.
 * @type {(setup: Setup, hand: Hand, before: State) => Table}
 */
export function tableFor({ variant, rules }, hand, before) {
  const names = [...before.names];
  for (const { seat, name } of hand.substitutions) names[seat] = name;
  return tableOf(variant, rules, names);
}

/**
 * Returns by how many tricks a finished round of bids missed `min_table_bid`.
 * @type {(table: Table, hand: Hand) => number}
 */
export function shortOfMinimum(table, hand) {
  const short = table.rules.min_table_bid - bidTotal(hand.sideBids);
  return short > 0 && !isGiven(seatToBid(table, hand)) ? short : 0;
}

/** @type {(table: Table, hand: Hand, before: State) => string} */
function statusOf(table, hand, before) {
  if (inForce(table.rules, hand, "redeal").length || shortOfMinimum(table, hand))
    return "thrown_in";
  if (hasTricks(hand)) return "scored";
  const isUnbid = bidsItself(table, before) && !hasBids(hand);
  if (!isUnbid && isGiven(seatToBid(table, hand))) return "bidding";
  return playStopped(hand) ? "scored" : "playing";
}

/** @type {(setup: Setup, hand: Hand, before: State) => Settled} */
export function settle(setup, hand, before) {
  const table = tableFor(setup, hand, before);
  const { rules } = table;
  const now = { ...before, names: table.names };
  /** @type {(status: string, scores?: Score[], after?: State) => Settled} */
  const settled = (status, scores = [], after = now) => ({
    hand,
    table,
    status,
    before,
    after,
    scores,
  });
  if (hand.deleted) return settled("deleted");
  const status = statusOf(table, hand, before);
  const isRedealt = status === "thrown_in" && rules.redeal_by === "same_dealer";
  // The deal moves in a void hand too, so that it has the right dealer if the game reopens.
  now.dealer = isRedealt ? hand.dealer : (hand.dealer + 1) % setup.variant.people;
  if (isGiven(before.winner)) return settled("void");
  const forfeits = inForce(rules, hand, "forfeit").flatMap(({ side }) => side ?? []);
  now.forfeited = [...now.forfeited, ...forfeits];
  now.timeCalled ||= inForce(rules, hand, "last_hand").length > 0;
  // Points and forfeits count at once, whatever becomes of the hand.
  /** @type {Score[]} */
  const scores = now.bags.map((bags, side) =>
    status === "scored"
      ? scoreSide(table, hand, side, bags)
      : { lines: rulingLines(table, hand, side), bagsAfter: bags, bagsTaken: 0 },
  );
  now.totals = now.totals.map((total, side) => total + pointsOf(scores[side]));
  if (status === "scored") {
    now.bags = scores.map((score) => score.bagsAfter);
    now.sets = now.sets.map((sets, side) => sets + (scores[side].isSet ? 1 : 0));
    now.setsInARow = now.setsInARow.map((sets, side) => (scores[side].isSet ? sets + 1 : 0));
    now.scored += 1;
    return settled(status, scores, afterScoring(table, now, scores));
  }
  if (!scores.some(({ lines }) => lines.length)) return settled(status);
  const after = forfeits.length ? ended(now, "forfeit", [...now.lost, ...now.forfeited]) : now;
  return settled(isOpen({ status }) && isGiven(after.winner) ? "void" : status, scores, after);
}

/** Ends the game if the state meets an ending. @type {(table: Table, now: State, scores?: Score[]) => State} */
function afterScoring({ rules }, now, scores = []) {
  const sides = upTo(now.totals.length);
  /** @type {(limit: number, value: number) => boolean} */
  const reached = (limit, value) => limit > 0 && value >= limit;
  const byBoston = sides.filter((side) => scores[side]?.winsGame && !now.forfeited.includes(side));
  const least = now.scored === 1 ? rules.first_hand_min_tricks : 0;
  const byFirstHand = sides.filter((side) => (scores[side]?.tricks ?? least) < least);
  // These three wait for the least number of hands.
  const judged = now.scored >= rules.min_hands ? sides : [];
  const atTarget = judged.filter((side) => reached(rules.target, now.totals[side]));
  const byFloor = judged.filter((side) => reached(-rules.floor, -now.totals[side]));
  const bySets = judged.filter(
    (side) =>
      reached(rules.sets_to_lose, now.sets[side]) ||
      reached(rules.sets_in_a_row_to_lose, now.setsInARow[side]),
  );
  /** @type {Record<string, unknown>} */
  const met = {
    forfeit: now.forfeited.length,
    boston: byBoston.length,
    first_hand: byFirstHand.length,
    sets: bySets.length,
    floor: byFloor.length,
    target: atTarget.length,
    max_hands: reached(rules.max_hands, now.scored),
    last_hand: now.timeCalled,
  };
  const reason = ENDINGS.find((name) => met[name] || name === now.ending);
  if (!reason) return now;
  const lost = byBoston.length
    ? sides.filter((side) => !byBoston.includes(side))
    : [...now.lost, ...now.forfeited, ...byFirstHand, ...bySets, ...byFloor];
  const bidders = rules.both_reach_target === "higher_bid" && scores.length ? atTarget : [];
  const contracts = sides.map((side) =>
    bidders.includes(side) ? (scores[side].contract ?? 0) : -1,
  );
  return ended(now, reason, lost, contracts);
}

/**
 * Names the best side that has not lost, unless tied. `contracts` outrank the totals.
 * @type {(now: State, ending: string, lost: number[], contracts?: number[]) => State}
 */
function ended(now, ending, lost, contracts = now.totals) {
  const sides = upTo(now.totals.length);
  const left = sides.filter((side) => !lost.includes(side));
  const leaders = highest(highest(left.length ? left : sides, contracts), now.totals);
  const winner = leaders.length === 1 ? leaders[0] : undefined;
  return { ...now, ending, winner, lost: sides.filter((side) => lost.includes(side)) };
}

/**
 * Lists those of the places that have the highest value.
 * @type {(places: number[], values: number[]) => number[]}
 */
export function highest(places, values) {
  const best = Math.max(...places.map((place) => values[place]));
  return places.filter((place) => values[place] === best);
}
