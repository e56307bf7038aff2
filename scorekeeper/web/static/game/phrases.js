// The state of a game, in the table's words.

/** @import { Game, Hand, Next, Rules, Side } from "../client/openapi.js" */
/** @import { Report } from "../client/report.js" */

import { bidsAsOne, bidText, entriesOf, hasBid, isNil } from "../client/bids.js";
import { currentHand, DUMMY, handNumber, handOf, hasDummy, nameOf } from "../client/table.js";
import { capital, count, points } from "../shared/words.js";
import { cardsLine } from "./cards.js";
import { countingSeats, rulingsInForce, tricksNeeded } from "./contracts.js";
import { sideName } from "./names.js";

/** @type {Record<string, (rules: Rules) => string>} */
const ENDINGS = {
  target: (rules) => `The game was to ${rules.target}.`,
  forfeit: () => "The game was forfeited.",
  boston: () => "A Boston: every trick of a hand.",
  first_hand: () => "The game was lost on too few tricks in the first hand.",
  sets: () => "The game was lost on sets.",
  floor: (rules) => `A total fell to ${points(rules.floor ?? 0)}.`,
  max_hands: (rules) => `The game was of ${count(rules.max_hands ?? 0, "hand")}.`,
  last_hand: () => "Time was called.",
};

/**
 * Says why the game ended, and why a lower total won if the bids decided that.
 * @param {Game} game
 */
export function endingText({ outcome, rules, sides }) {
  if (!outcome) return "";
  const isOutscored = sides.some(({ total }) => total > sides[outcome.winner].total);
  const byBid = outcome.reason === "target" && rules.both_reach_target === "higher_bid";
  const why = ENDINGS[outcome.reason]?.(rules) ?? "";
  return byBid && isOutscored ? `${why} The higher bid won.` : why;
}

/** @param {Game} game */
const winnerName = (game) => (game.outcome ? sideName(game, game.outcome.winner) : "Nobody");

/** @param {Game} game */
export const winnerText = (game) => `${winnerName(game)} won`;

/**
 * Words the bid of a side that bids as one: "6", or "4, Ada nil".
 * @type {(game: Game, hand: Report, side: number) => string}
 */
export function sideBidText(game, hand, side) {
  const whole = hand.sides[side];
  const nils = entriesOf(game, hand, side)
    .filter(isNil)
    .map((entry) => `${nameOf(game, entry.seat, hand)} ${bidText(entry)}`);
  return [...(hasBid(whole) && !isNil(whole) ? [bidText(whole)] : []), ...nils].join(", ");
}

/** @type {(bid: string | false, tricks?: number) => string} */
const didText = (bid, tricks) =>
  [bid && `bid ${bid}`, tricks !== undefined && `took ${tricks}`].filter(Boolean).join(", ");

/**
 * Words what each of a side's partners reported: "Ada bid 3, took 4".
 * @type {(game: Game, hand: Report, side: number) => string[]}
 */
function partnerPhrases(game, hand, side) {
  return entriesOf(game, hand, side).flatMap((entry) => {
    const did = didText(bidText(entry), entry.tricks);
    return did ? `${nameOf(game, entry.seat, hand)} ${did}` : [];
  });
}

/**
 * Words all that one side reported: the side's own numbers, and then each partner's.
 * @type {(game: Game, hand: Report, side: number) => string[]}
 */
export function reportPhrases(game, hand, side) {
  const entries = entriesOf(game, hand, side);
  const whole = hand.sides[side];
  const isBySeat = entries.every(({ tricks }) => tricks !== undefined);
  const together = didText(
    bidsAsOne(game, hand, side) && !isNil(whole) && bidText(whole),
    isBySeat ? undefined : whole.tricks,
  );
  const seats =
    entries.length > 1
      ? partnerPhrases(game, hand, side)
      : [capital(didText(bidText(entries[0]), entries[0].tricks))];
  return [capital(together), ...seats].filter(Boolean);
}

/**
 * Words how one report of a hand differs from an earlier one. It is empty if that held nothing
 * that has changed.
 * @type {(game: Game, was: Report, now: Report) => string}
 */
export function changeText(game, was, now) {
  const changes = game.sides.flatMap(({ side, seats }) => {
    const [before, after] = [was, now].map((report) => reportPhrases(game, report, side));
    const gone = before.filter((phrase) => !after.includes(phrase)).join("; ");
    const come = after.filter((phrase) => !before.includes(phrase)).join("; ");
    const whose = seats.length > 1 ? "" : `${sideName(game, side, now)}: `;
    return gone ? `${whose}“${gone}” became ${come ? `“${come}”` : "nothing"}.` : [];
  });
  if (was.dealer === now.dealer) return changes.join(" ");
  const [from, to] = [was, now].map(({ dealer }) => nameOf(game, dealer, now));
  return [`The deal went from ${from} to ${to}.`, ...changes].join(" ");
}

/**
 * Words what a side reported, less what the lines of its score say already.
 * @type {(game: Game, hand: Hand, side: number) => string[]}
 */
export function ledgerPhrases(game, hand, side) {
  const isScored = hand.status === "scored";
  if (!isScored) return reportPhrases(game, hand, side);
  if (!hasDummy(game)) {
    return game.sides[side].seats.length > 1 ? partnerPhrases(game, hand, side) : [];
  }
  return countingSeats(game, hand, side).flatMap((seat) => {
    const { tricks } = hand.seats[seat];
    const name = seat === DUMMY ? "The dummy" : nameOf(game, seat, hand);
    return tricks === undefined ? [] : `${name} took ${tricks}`;
  });
}

/** @param {Game} game */
export function titleText(game) {
  const { next } = game;
  if (!next) return game.outcome ? "Game over" : "Abandoned";
  return `Hand ${handNumber(game, next.hand)}${next.tie_break ? ", to break the tie" : ""}`;
}

/**
 * Says who deals, and whose turn it is: each as [who, what they do].
 * @param {Game} game
 * @returns {[string, string][]}
 */
export function turnPhrases(game) {
  if (!game.next) return [[winnerName(game), "won"]];
  return [[nameOf(game, game.next.dealer), "deals"], awaited(game, game.next)];
}

/** @type {(game: Game, next: Next) => [string, string]} */
function awaited(game, { action, seat, side, leader }) {
  if (action === "tricks") {
    return leader === undefined ? ["in", "play"] : [nameOf(game, leader), "leads"];
  }
  if (seat === undefined) return ["the lowest club", "leads"];
  const isSides =
    action === "bid" && side !== undefined && bidsAsOne(game, currentHand(game), side);
  return [isSides ? sideName(game, side) : nameOf(game, seat), `to ${action}`];
}

/** @type {(game: Game, side: Side) => string} */
export function bagsText({ rules, sides }, { bags }) {
  // Four tiles across a phone have no room for the limit.
  const withLimit = rules.bag_limit && sides.length < 4;
  return withLimit ? `${bags} of ${rules.bag_limit} bags` : count(bags, "bag");
}

/** @param {Game} game */
export const totalsText = (game) =>
  game.sides.map(({ side, total }) => `${sideName(game, side)} ${points(total)}`).join(", ");

/**
 * Says what the table must keep in mind during the hand in play: its rulings, why the hand before
 * was thrown in, and the dummy's cards.
 * @param {Game} game
 * @returns {{side?: number, lead: string, text: string}[]}
 */
export function notePhrases(game) {
  if (!game.next) return [];
  const hand = handOf(game, game.next.hand);
  const dummy = hand?.dummy_cards;
  return [
    ...thrownInNotes(game, game.next),
    ...(hand ? rulingNotes(game, hand) : []),
    ...(dummy?.length ? [{ lead: "Dummy:", text: cardsLine(dummy) }] : []),
  ];
}

/** @type {(game: Game, hand: Hand) => {side?: number, lead: string, text: string}[]} */
function rulingNotes(game, hand) {
  const rulings = rulingsInForce(hand);
  return [...new Set(rulings.map(({ side }) => side))].map((side) => {
    const text = rulings.flatMap((ruling) => (ruling.side === side ? ruling.text : [])).join(" · ");
    if (side === undefined) return { lead: "", text };
    const needed = tricksNeeded(game, hand, side);
    const need = needed?.extra ? ` must take ${needed.total}` : "";
    return { side, lead: `${sideName(game, side)}${need}.`, text };
  });
}

/** @type {(game: Game, next: Next) => {lead: string, text: string}[]} */
function thrownInNotes(game, next) {
  const last = game.hands.filter(({ number }) => number !== next.hand).at(-1);
  if (last?.status !== "thrown_in" || next.action !== "bid") return [];
  const redeal = rulingsInForce(last).find(({ kind }) => kind === "redeal");
  const text = redeal ? redeal.note : last.warnings?.at(-1)?.text;
  return [{ lead: `Hand ${handNumber(game, last.number)} was thrown in.`, text: text ?? "" }];
}
