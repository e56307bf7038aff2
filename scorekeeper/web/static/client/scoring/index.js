// The scorer: the server's answers, with no network. It is a port of scorekeeper/rules and
// scorekeeper/game, and the tests hold the two together. No function changes its arguments.

import {
  bidsOf,
  isNil,
  legalBids,
  orderOfBids,
  seatToBid,
  sideOfSeat,
  speaksForSide,
} from "./bidding.js";
import { PRESETS, VARIANTS } from "./declarations.generated.js";
import { followingHand, gameView, readGame, readHand, readTable } from "./document.js";
import { completed } from "./hands.js";
import { checkChoice, copy, isGiven, Refusal, readBody, readName, refuse } from "./input.js";
import { ledgerOf, stateAt } from "./ledger.js";
import { cardName, inheritedRules } from "./rules.js";
import { amend, newGame } from "./setup.js";
import * as writes from "./writes.js";

/** @import { BidRange, Game, GameInput, HandInput, SubstituteInput } from "../openapi.js" */
/** @import { Draft, Hand, Ledger, Seating, Target, Write } from "./types.js" */

export { cardName, PRESETS, Refusal, VARIANTS };

/**
 * Answers as `POST /v1/score` does, or throws a `Refusal` with the problem's `code`. It does not
 * limit the request's size in bytes, and takes `played_at` only with a calendar date.
 * @param {GameInput} request @returns {Game}
 */
export function score(request) {
  return gameView(newGame(readBody("GameInput", request)), { id: "unsaved", version: 1 });
}

const ROUTE = /^(?:\/hands\/(\d+)(?:\/(bids|rulings|substitutions)\/(\d+))?)?(?:\?(.*))?$/;

/** Whether `applyWrite` knows this write. Cards and undo are the server's alone. @param {Write} write */
function canApply({ method, path }) {
  const [found, hand, part] = ROUTE.exec(path) ?? [];
  const methods = !hand ? ["PATCH"] : part === "bids" ? ["PUT"] : ["PUT", "DELETE"];
  return isGiven(found) && methods.includes(method.toUpperCase());
}

/**
 * Returns the game as it will be once the server has this write, or the same object if nothing
 * changes. Its `version` stays as it is. Throws a `Refusal` where the server would refuse.
 * @param {Game} game @param {Write} write
 * @param {{stands?: boolean}} [options] `stands` judges it as part of a batch, and is the default.
 * @returns {Game}
 */
export function applyWrite(game, write, { stands = true } = {}) {
  if (!canApply(write)) refuse("not_found", "That write cannot be scored without the server.");
  const [, number, part, k, query] = ROUTE.exec(write.path) ?? [];
  const ledger = readGame(game);
  if (!number) {
    const amended = amend(ledger, readBody("GameChange", write.body));
    return amended ? gameView(amended, game) : game;
  }
  const corrects = /(^|&)correct=(true|1)(&|$)/i.test(query ?? "");
  const mode = write.method.toUpperCase() === "DELETE" ? "delete" : corrects ? "correct" : "record";
  const [target, hand] = writeToHand(ledger, +number, part, +k, { mode, stands, body: write.body });
  if (!hand) return game;
  const hands = ledger.hands.map((old) => old.hand).filter((old) => old.number !== hand.number);
  hands.splice(writes.indexOfMoved(target, hand), 0, hand);
  return gameView(ledgerOf(ledger.setup, hands), game);
}

/**
 * Finds the hand that a write addresses, and what the write makes of it.
 * @param {Ledger} ledger @param {number} number @param {string | undefined} part
 * @param {number} k The seat, or the number of the ruling.
 * @param {{mode: string, stands: boolean, body: unknown}} write
 * @returns {[Target, Hand | undefined]}
 */
function writeToHand(ledger, number, part, k, { mode, stands, body }) {
  const records = mode === "record";
  const find = (alsoStands = false, /** @type {number=} */ playedAfter = undefined) =>
    records
      ? writes.targetFor(ledger, number, stands || alsoStands, playedAfter)
      : writes.recordedTarget(ledger, number);
  const checkSeat = (people = ledger.setup.players.length) =>
    k < people || refuse("not_found", `The players of this game sit in seats 0 to ${people - 1}.`);
  if (mode === "delete") {
    if (part === "substitutions") checkSeat();
    const target = find();
    if (part)
      return [target, (part === "rulings" ? writes.withdrawRuling : writes.seated)(target, k)];
    return [target, target.hand.deleted ? undefined : { ...target.hand, deleted: true }];
  }
  if (part === "rulings") {
    const ruling = /** @type {Hand["rulings"][0]} */ (readBody("RulingInput", body));
    const target = find();
    return [
      target,
      (records ? writes.makeRuling : writes.correctRuling)(target, k, ruling, stands),
    ];
  }
  if (part === "substitutions") {
    const { name } = /** @type {SubstituteInput} */ (readBody("SubstituteInput", body));
    checkSeat();
    const target = find();
    return [
      target,
      (records ? writes.substitute : writes.seated)(target, k, readName(name), stands),
    ];
  }
  /** @type {HandInput} */
  let report = readBody(part ? "BidInput" : "HandInput", body);
  if (part) {
    const recorded = records ? undefined : find();
    checkSeat();
    report = writes.oneBid(k, /** @type {object} */ (report));
    if (recorded) return [recorded, writes.correctBid(recorded, k, report)];
  }
  report.stands ||= stands;
  const target = find(report.stands, report.played_after);
  return [target, (records ? writes.recordHand : writes.correctHand)(target, report)];
}

/**
 * Builds the body that creates this game's rematch: those who finished, and the next dealer.
 * @param {Game} game @returns {GameInput}
 */
export function rematchRequest(game) {
  const ledger = readGame(game);
  const { names, dealer } = stateAt(ledger);
  return copy({
    players: names.map((name) => ({ name })),
    sides: ledger.setup.sides.map(({ name }) => ({ name })),
    variant: game.variant,
    preset: game.preset,
    rules: game.rules,
    first_dealer: dealer,
    best_of: game.best_of,
  });
}

/**
 * Lists the bids that a seat may make, in or out of turn, in the form of `next.allowed_bids`. Where
 * a side gives one number, the numbers are the side's. One kind can have two ranges.
 * @param {Game} game
 * @param {number | Draft} hand A hand's number, or a hand that is being edited.
 * @param {number} seat
 * @param {{replacing?: boolean}} [options] `replacing` sets the seat's bid aside, to correct it.
 * @returns {BidRange[]}
 */
export function allowedBids(game, hand, seat, { replacing = false } = {}) {
  const ledger = readGame(game);
  const number = typeof hand === "number" ? hand : hand.number;
  const place = ledger.hands.find((old) => old.hand.number === number) ?? followingHand(ledger);
  const { table, before } = place;
  const bids = typeof hand === "number" ? place.hand : readHand(hand);
  const side = sideOfSeat(table.variant, seat);
  const seats = table.variant.sides[side];
  if (replacing) {
    const whole = bids.sideBids[side];
    const isSum = bidsOf(bids, seats).every(isGiven);
    if (isSum || (whole && (isNil(whole) || speaksForSide(table, whole))))
      bids.sideBids[side] = undefined;
    bids.seatBids[seat] = undefined;
  }
  // A draft's sides may not be added up yet, or may be stale.
  for (const [at, partners] of table.variant.sides.entries()) {
    if (bidsOf(bids, partners).every(isGiven)) bids.sideBids[at] = undefined;
  }
  const counted = { ...bids, seatTricks: [], sideTricks: [] };
  try {
    return legalBids(table, completed(table, counted), seat, before.totals);
  } catch (error) {
    if (error instanceof Refusal) return legalBids(table, counted, seat, before.totals);
    throw error;
  }
}

/**
 * Lists the seats in their turn to bid.
 * @param {Seating} game @param {number} dealer
 */
export const biddingOrder = (game, dealer) => orderOfBids(readTable(game), dealer);

/**
 * Returns the seat whose bid a hand waits for, if any.
 * @param {Seating} game @param {Draft} hand
 */
export const nextBidder = (game, hand) => seatToBid(readTable(game), readHand(hand));

/** @param {Pick<Game, "variant">} game @param {number} seat */
export const sideOf = (game, seat) => sideOfSeat(VARIANTS[game.variant], seat);

/**
 * Returns every rule's value for a variant and a preset, as `GET /v1/rules` gives its `defaults`.
 */
export const defaultRules = (variant = "partners", preset = "standard") =>
  copy(
    inheritedRules(VARIANTS[checkChoice("The variant", variant, Object.keys(VARIANTS))], preset),
  );
