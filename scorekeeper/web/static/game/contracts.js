// What each side has to take in a hand, once rulings and the dummy are counted in.

/** @import { Game, Hand, Ruling } from "../client/openapi.js" */

import { contractOf } from "../client/bids.js";
import { RENEGE_TRICKS } from "../client/scoring/rulings.js";
import { DUMMY, hasDummy } from "../client/table.js";
import { sum } from "../shared/words.js";

/** @param {Hand} hand */
export const rulingsInForce = (hand) => (hand.rulings ?? []).filter(({ withdrawn }) => !withdrawn);

/**
 * Counts how many more tricks a ruling makes its side take. Giving three away comes to the same.
 * @param {Game} game
 * @param {Pick<Ruling, "kind" | "tricks">} ruling
 */
function extraTricks({ rules }, ruling) {
  if (ruling.kind === "tricks") return ruling.tricks ?? 0;
  const costsTricks = ["three_tricks", "give_three_tricks"].includes(rules.renege_penalty ?? "");
  return ruling.kind === "renege" && costsTricks ? RENEGE_TRICKS : 0;
}

/**
 * Returns the tricks that a side must take in all, and how many of those are by ruling. There is no
 * answer for a side that has no number to make.
 * @param {Game} game
 * @param {Hand} hand
 * @param {number} side
 */
export function tricksNeeded(game, hand, side) {
  const contract = contractOf(game, hand, side);
  if (!contract) return undefined;
  const own = rulingsInForce(hand).filter((ruling) => ruling.side === side);
  const extra = sum(own.map((ruling) => extraTricks(game, ruling)));
  return { total: contract + extra, extra };
}

/**
 * Lists the seats whose tricks count for a side. In the dummy game the declarer has the dummy's,
 * and the two defenders have each other's.
 * @param {Game} game
 * @param {Hand} hand
 * @param {number} side
 */
export function countingSeats(game, hand, side) {
  const { declarer } = hand;
  if (!hasDummy(game) || declarer === undefined) return game.sides[side].seats;
  if (side === declarer) return [declarer, DUMMY];
  return game.players.map(({ seat }) => seat).filter((seat) => seat !== declarer);
}

/**
 * Returns the tricks that a side's cards have won toward its contract. A nil bidder's count only
 * where the rules let them help.
 * @param {Game} game
 * @param {Hand} hand
 * @param {number} side
 */
export function tricksWon(game, hand, side) {
  const nilsHelp = game.rules.failed_nil_tricks === "help_partner";
  const entries = countingSeats(game, hand, side).map((seat) => hand.seats[seat]);
  const counted = entries.filter(({ kind }) => nilsHelp || !kind?.endsWith("nil"));
  return sum(counted.map(({ won }) => won ?? 0));
}
