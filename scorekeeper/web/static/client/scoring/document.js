// A game as the API shows it, written from a ledger and read back into one.

import {
  bidOf,
  hasBids,
  isNil,
  legalBids,
  orderOfBids,
  seatToBid,
  sideName,
  sideOfSeat,
} from "./bidding.js";
import { DEFAULTS, VARIANTS } from "./declarations.generated.js";
import { bidsItself, blankHand, declarer, objections } from "./hands.js";
import { copy, isGiven, upTo } from "./input.js";
import { highest, isOpen, ledgerOf, shortOfMinimum, stateAt, tableFor } from "./ledger.js";
import { summarise, tableOf } from "./rules.js";
import { describe, rulingOf } from "./rulings.js";
import { pointsOf } from "./scoring.js";

/** @import { Game, Hand as HandView, HandInput, Next } from "../openapi.js" */
/** @import { Bid, Draft, Hand, Ledger, Seating, Settled, Setup, Table } from "./types.js" */

/**
 * Returns the table of a game. One that was saved before a rule existed has its default.
 * @param {Seating} game
 */
export const readTable = (game, names = [""]) =>
  tableOf(VARIANTS[game.variant], { ...DEFAULTS, ...game.rules }, names);

/** @param {Game} game */
export function readGame(game) {
  const players = game.players.map(({ name }) => name);
  const table = readTable(game, players);
  const sides = game.sides.map(({ side, name, starting_total, starting_bags }) => ({
    name: name === sideName(table, side) ? "" : name,
    starting_total,
    starting_bags,
  }));
  const { variant, rules } = table;
  const { preset, first_dealer: firstDealer, played_at: playedAt } = game;
  const abandoned = game.status === "abandoned";
  const setup = { variant, preset, rules, players, sides, firstDealer, playedAt, abandoned };
  return ledgerOf({ ...setup, bestOf: game.best_of }, game.hands.map(readHand));
}

/** @param {HandView | (Draft & Partial<HandView>)} view @returns {Hand} */
export function readHand(view) {
  /** @param {HandInput["seats"] & {}} entries */
  const bids = (entries) =>
    entries.map(({ kind, bid }) => (kind ? bidOf(kind, bid ?? 0) : undefined));
  return {
    number: view.number,
    dealer: view.dealer,
    seatBids: bids(view.seats),
    sideBids: bids(view.sides),
    seatTricks: view.seats.map(({ tricks }) => tricks),
    sideTricks: view.sides.map(({ tricks }) => tricks),
    rulings: (view.rulings ?? []).map(rulingOf),
    substitutions: view.substitutions ?? [],
    playedAfter: view.played_after,
    deleted: view.status === "deleted",
    refereed: view.refereed ? /** @type {HandView} */ (view) : undefined,
  };
}

/** @type {(setup: Setup, side: number) => string} */
export const shownName = ({ variant, players, sides }, side) =>
  sides[side].name || sideName({ variant, names: players }, side);

/** @param {Ledger} ledger */
export const statusOfGame = (ledger) =>
  isGiven(stateAt(ledger).winner)
    ? "finished"
    : ledger.setup.abandoned
      ? "abandoned"
      : "in_progress";

/**
 * Builds the game's document. It keeps whatever fields of `was` do not come from the ledger.
 * @type {(ledger: Ledger, was: Pick<Game, "id" | "version" | "next">) => Game}
 */
export function gameView(ledger, was) {
  const { setup } = ledger;
  const { variant, rules } = setup;
  const now = stateAt(ledger);
  const status = statusOfGame(ledger);
  return copy({
    ...was,
    status,
    outcome: isGiven(now.winner) ? { winner: now.winner, reason: now.ending ?? "" } : undefined,
    next: status === "in_progress" ? nextStep(ledger, was.next) : undefined,
    players: setup.players.map((name, seat) => ({
      seat,
      name,
      substitute: now.names[seat] === name ? undefined : now.names[seat],
    })),
    sides: variant.sides.map((seats, side) => ({
      side,
      ...setup.sides[side],
      name: shownName(setup, side),
      seats,
      total: now.totals[side],
      bags: now.bags[side],
      bags_until_penalty: rules.bag_limit ? rules.bag_limit - now.bags[side] : undefined,
      sets: now.sets[side],
    })),
    hands: ledger.hands.map(handView),
    played_at: setup.playedAt,
    best_of: setup.bestOf,
    variant: variant.name,
    first_dealer: setup.firstDealer,
    tricks_per_hand: tableOf(variant, rules, []).tricks,
    preset: setup.preset,
    rules_summary: summarise(variant, rules),
    rules,
  });
}

/** @type {<T>(list: T[]) => T[] | undefined} */
const unlessEmpty = (list) => (list.length ? list : undefined);

/** @type {(settled: Settled) => HandView} */
export function handView(settled) {
  const { hand, table, status, after, scores } = settled;
  // Cards are the server's to judge. It shows the state of play only until the hand is finished.
  const refereed = hand.deleted ? undefined : hand.refereed;
  const inPlay = isOpen(settled) ? refereed : undefined;
  /** @type {(bid?: Bid, tricks?: number) => object} */
  const entry = (bid, tricks) => ({ kind: bid?.kind, bid: bid?.tricks, tricks });
  return {
    ...inPlay,
    number: hand.number,
    dealer: hand.dealer,
    declarer: declarer(table, hand),
    played_after: hand.playedAfter,
    seats: hand.seatBids.map((bid, seat) => ({
      ...inPlay?.seats[seat],
      seat,
      ...entry(bid, hand.seatTricks[seat]),
    })),
    sides: hand.sideBids.map((bid, side) => ({
      side,
      ...entry(bid, hand.sideTricks[side]),
      ...(scores[side] && {
        points: pointsOf(scores[side]),
        bags_taken: scores[side].bagsTaken,
        total_after: after.totals[side],
        bags_after: scores[side].bagsAfter,
        lines: scores[side].lines,
      }),
      won: inPlay?.sides[side].won,
      needs: inPlay?.sides[side].needs,
    })),
    rulings: unlessEmpty(
      hand.rulings.map((ruling, at) => ({
        number: at + 1,
        ...ruling,
        ends_hand: !!ruling.ends_hand,
        withdrawn: !!ruling.withdrawn,
        text: describe(table, ruling),
      })),
    ),
    substitutions: unlessEmpty(hand.substitutions),
    status,
    warnings: hand.deleted || status === "void" ? undefined : unlessEmpty(warnings(settled)),
    refereed: refereed?.refereed,
    irregularities: refereed?.irregularities,
  };
}

/** @param {Settled} settled */
function warnings({ table, hand, before }) {
  // Partners who both went blind share one warning.
  const codes = new Map([...objections(table, hand, before)].map((o) => [o.detail, o.code]));
  const found = [...codes].map(([detail, code]) => ({
    code,
    text: `${detail} The hand stands as played.`,
  }));
  const least = table.rules.min_table_bid;
  const short = shortOfMinimum(table, hand);
  const text = `The table must bid ${least} and bid ${least - short}, so the hand is thrown in.`;
  if (short) found.push({ code: "under_table_minimum", text });
  // The server's warnings about cards last as long as the ruling that they are about.
  const aboutCards = hand.refereed?.warnings?.filter(
    ({ ruling }) => ruling && !hand.rulings[ruling - 1].withdrawn,
  );
  return [...found, ...(aboutCards ?? [])];
}

/**
 * Returns the hand that follows the last, before anything is entered.
 * @param {Ledger} ledger
 */
export function followingHand(ledger) {
  const before = stateAt(ledger);
  const hand = blankHand(ledger.setup.variant, ledger.hands.length + 1, before.dealer);
  return { hand, table: tableFor(ledger.setup, hand, before), before, after: before };
}

/**
 * Returns what the game waits for.
 * @type {(ledger: Ledger, was?: Next) => Next}
 */
function nextStep(ledger, was) {
  const { hand, table, before, after } = ledger.hands.find(isOpen) ?? followingHand(ledger);
  const isUnbid = bidsItself(table, before) && !hasBids(hand);
  const seat = isUnbid ? undefined : seatToBid(table, hand);
  const step = {
    hand: hand.number,
    dealer: hand.dealer,
    tie_break: after.ending ? true : undefined,
    bids_itself: isUnbid || undefined,
  };
  if (hand.refereed && was?.hand === hand.number && was.action !== "bid") {
    if (was.action === "draw" ? !hasBids(hand) : !isGiven(seat)) return { ...was, ...step };
  }
  if (!isGiven(seat)) return { ...step, action: "tricks", leader: openingLeader(table, hand) };
  /** @param {number} at */
  const mayGoBlind = (at) =>
    !hand.seatBids[at] &&
    ["blind_nil", "blind"].some((kind) => legalBids(table, hand, at, before.totals, [kind]).length);
  return {
    ...step,
    action: "bid",
    seat,
    side: sideOfSeat(table.variant, seat),
    allowed_bids: legalBids(table, hand, seat, before.totals),
    may_go_blind: upTo(table.variant.people).filter(mayGoBlind),
  };
}

/**
 * Returns who leads to the first trick, unless the lowest club does.
 * @type {(table: Table, hand: Hand) => number | undefined}
 */
function openingLeader(table, hand) {
  const { variant, rules } = table;
  const order = orderOfBids(table, hand.dealer);
  if (rules.first_lead === "lowest_club") return undefined;
  if (rules.first_lead === "dealers_left") return order[0];
  // Where a side gave one number, that stands for each of its seats but a nil.
  const bids = hand.seatBids.map((own, seat) => {
    const isOwn = own && (isNil(own) || rules.bidding === "each");
    return (isOwn ? own : hand.sideBids[sideOfSeat(variant, seat)])?.tricks ?? 0;
  });
  return highest(order, bids)[0];
}
