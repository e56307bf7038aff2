// A game as a whole: creating one, and changing its names, date, status, starting values or rules.

import { hasTricks } from "./bidding.js";
import { LIMITS, SERIES_LENGTHS } from "./declarations.generated.js";
import { shownName, statusOfGame } from "./document.js";
import { blankHand, checkHand, checkNoNewObjection } from "./hands.js";
import {
  byPosition,
  checkChoice,
  checkRange,
  isGiven,
  Refusal,
  readName,
  readTime,
  refuse,
  same,
} from "./input.js";
import { ledgerOf, settle, shortOfMinimum, stateAt, tableFor } from "./ledger.js";
import { chooseVariant, inheritedRules, overridden } from "./rules.js";
import { checkFitsRules, checkRuling, playStopped, readRuling } from "./rulings.js";
import {
  checkLegal,
  checkNotEmpty,
  checkRulingCount,
  checkTakesHand,
  conflict,
  filledIn,
  gameOver,
  indexAfter,
} from "./writes.js";

/** @import { GameChange, GameInput, PlayedHandInput } from "../openapi.js" */
/** @import { Hand, Ledger, Setup, Target } from "./types.js" */

/** @type {(request: GameInput) => Ledger} */
export function newGame(request) {
  /** @type {Ledger} */
  const ledger = { setup: newSetup(request), hands: [] };
  // Hands copied from a game's document are in the order of play already, and all stand.
  const hands = (request.hands ?? []).map((played) =>
    isGiven(played.status) ? { ...played, played_after: undefined, stands: true } : played,
  );
  /** @type {number[]} */
  const order = [];
  for (const [at, played] of hands.entries()) {
    order.splice(
      aboutHand(at + 1, () => indexAfter(order, played.played_after)),
      0,
      at + 1,
    );
  }
  let newest = 0;
  for (const number of order) {
    newest = Math.max(newest, number);
    // Whatever a forgotten hand makes of the hands after it, they were really played.
    const played = { ...hands[number - 1], ...(number < newest && { stands: true }) };
    const hand = aboutHand(number, () => readPlayedHand(ledger, number, played));
    ledger.hands.push(settle(ledger.setup, hand, stateAt(ledger)));
  }
  return ledger;
}

/** @type {(request: GameInput) => Setup} */
function newSetup(request) {
  const variant = chooseVariant(request.variant, request.players.length);
  const last = variant.people - 1;
  const firstDealer = checkRange("The first dealer's seat", request.first_dealer ?? last, 0, last);
  const { preset = "standard" } = request;
  const rules = inheritedRules(variant, preset);
  const players = request.players.map(() => "");
  const sides = variant.sides.map(() => ({ name: "", starting_total: 0, starting_bags: 0 }));
  const playedAt = readTime(new Date().toJSON());
  const setup = { variant, preset, rules, players, sides, firstDealer, playedAt, abandoned: false };
  if (!SERIES_LENGTHS.includes(request.best_of ?? 1)) {
    refuse("out_of_range", "A series is the best of 1, 3, 5 or 7 games.");
  }
  return withDetails({ ...setup, bestOf: request.best_of }, request);
}

/** Makes a refusal name the hand. @type {<T>(number: number, read: () => T) => T} */
function aboutHand(number, read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse(error.code, `Hand ${number}: ${error.detail}`);
  }
}

/** @type {(ledger: Ledger, number: number, played: PlayedHandInput) => Hand} */
function readPlayedHand(ledger, number, played) {
  const { setup, hands } = ledger;
  const { rulings = [], substitutions = [] } = played;
  if (!played.stands) checkTakesHand(ledger, hands.length);
  const before = stateAt(ledger);
  const blank = blankHand(setup.variant, number, before.dealer, played.played_after);
  for (const { seat, name } of substitutions) {
    checkRange("A seat", seat, 0, setup.players.length - 1);
    if (blank.substitutions.some((taken) => taken.seat === seat)) {
      refuse("listed_twice", `Seat ${seat} is listed twice.`);
    }
    blank.substitutions.push({ seat, name: readName(name) });
  }
  const table = tableFor(setup, blank, before);
  const target = { ledger, index: hands.length, hand: blank, table, before };
  const hand = { ...filledIn(target, played), deleted: played.status === "deleted" };
  if (!rulings.length && !substitutions.length) checkNotEmpty(hand, played);
  if (!hand.deleted) checkLegal(target, hand, played.stands);
  hand.rulings = rulings.map((given, at) => {
    checkRulingCount(at + 1);
    const ruling = readRuling(table, given);
    checkRuling(table, ruling);
    if (hand.deleted || ruling.withdrawn) return ruling;
    checkFitsRules(table.rules, ruling);
    if (ruling.ends_hand && hasTricks(hand)) {
      refuse("invalid_ruling", "A ruling that stops play leaves the hand without tricks.");
    }
    return ruling;
  });
  return hand;
}

/** @type {(old: Setup, details: GameChange) => Setup} */
function withDetails(old, details) {
  const setup = {
    ...old,
    players: [...old.players],
    sides: old.sides.map((side) => ({ ...side })),
  };
  for (const [seat, { name }] of byPosition("seat", details.players, setup.players.length)) {
    if (isGiven(name)) setup.players[seat] = readName(name);
  }
  for (const [at, given] of byPosition("side", details.sides, setup.sides.length)) {
    const side = setup.sides[at];
    const {
      name,
      starting_total = side.starting_total,
      starting_bags = side.starting_bags,
    } = given;
    // A name that only repeats the shown one keeps following the players' names.
    if (isGiven(name) && name !== shownName(old, at) && name !== shownName(setup, at)) {
      side.name = name && readName(name);
    }
    side.starting_total = checkRange(
      "A starting total",
      starting_total,
      -LIMITS.total,
      LIMITS.total,
    );
    side.starting_bags = checkRange("Starting bags", starting_bags, 0, LIMITS.starting_bags);
  }
  setup.rules = overridden(setup.variant, setup.rules, details.rules ?? {});
  if (details.played_at) setup.playedAt = readTime(details.played_at);
  checkStart(setup);
  return setup;
}

/** @param {Setup} setup */
function checkStart(setup) {
  const { bags, totals, winner, lost } = stateAt({ setup, hands: [] });
  const limit = setup.rules.bag_limit;
  const over = bags.find((held) => limit && held >= limit);
  if (over) {
    const detail = `Starting with ${over} bags would already have cost a penalty, at ${limit}.`;
    refuse("out_of_range", detail);
  }
  if (!isGiven(winner)) return;
  const rule = lost.length ? "floor" : "target";
  const total = `A starting total of ${totals[lost[0] ?? winner]}`;
  const detail = `${total} would already have ended the game, at the ${rule} of ${setup.rules[rule]}.`;
  refuse("out_of_range", detail);
}

/**
 * Returns the game after a PATCH, or nothing if that changes nothing.
 * @type {(ledger: Ledger, change: GameChange) => Ledger | undefined}
 */
export function amend(ledger, change) {
  const old = ledger.setup;
  for (const [field, value, instead] of /** @type {const} */ ([
    ["variant", old.variant.name, "Start another game"],
    ["preset", old.preset, 'Correct its "rules"'],
    ["first_dealer", old.firstDealer, 'Give hand 1 its "dealer"'],
    ["best_of", old.bestOf, "Start another game"],
  ])) {
    if ((change[field] ?? value) === value) continue;
    refuse("out_of_range", `A game's ${field} cannot be changed. ${instead} instead.`);
  }
  const was = statusOfGame(ledger);
  const { status = was } = change;
  if (status !== was) checkChoice("The status", status, ["abandoned", "in_progress"]);
  if (status !== was && was === "finished") gameOver(ledger);
  const setup = withDetails({ ...old, abandoned: status === "abandoned" }, change);
  if (same(setup, old)) return undefined;
  for (const [index, settled] of same(setup.rules, old.rules) ? [] : ledger.hands.entries()) {
    if (!settled.hand.deleted) checkStillLegal({ ...settled, ledger, index }, setup);
  }
  return ledgerOf(
    setup,
    ledger.hands.map(({ hand }) => hand),
  );
}

/**
 * Refuses new rules by which a recorded hand could not have been played. It goes by the totals as
 * they were, so totals that the new rules move bring only warnings.
 * @type {(target: Target, setup: Setup) => void}
 */
function checkStillLegal(target, setup) {
  const { hand, table: was, before } = target;
  const now = tableFor(setup, hand, before);
  try {
    checkHand(now, hand);
    checkNoNewObjection([now, hand], [was, hand], before);
    const wasPlayed = (hasTricks(hand) || playStopped(hand)) && !shortOfMinimum(was, hand);
    if (wasPlayed && shortOfMinimum(now, hand)) {
      refuse("illegal_bid", `The table must bid at least ${setup.rules.min_table_bid}.`);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    conflict(
      target,
      `Hand ${hand.number} could not have been played by those rules. ${error.detail}`,
    );
  }
}
