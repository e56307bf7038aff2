// Fits the queue to a game that other phones have changed meanwhile. Whatever needs no decision is
// done here, before anything is sent; the rest is marked as a clash, for `Clash` to settle.

/** @import { Choice, Field } from "./merging.js" */
/** @import { Game, Hand } from "./openapi.js" */
/** @import { Draft, Snapshot, Write } from "./writes.js" */

import { newKey } from "./http.js";
import { isSameReport, merge } from "./merging.js";
import { afterWrite, applied, stamped } from "./projection.js";
import { hasTricks, overlaid } from "./report.js";
import { blankHand, currentHand, freeNumber, handNumber, handOf } from "./table.js";
import { handWrite, isReport, renumbered, rulingWrite, snapshotOf } from "./writes.js";

/**
 * This phone's unsent bids and tricks for the hand at the head of the queue, beside the record.
 * @typedef {object} Versions
 * @property {number} number The hand's.
 * @property {Write[]} run The writes that make `mine`.
 * @property {Snapshot} seen The hand before them, as this phone saw it.
 * @property {Snapshot} mine
 * @property {Snapshot} recorded Blank, if the game has no such hand.
 */

/**
 * Makes a write that the server has never had, under a new key.
 * @param {Draft} draft
 * @returns {Write}
 */
export function newWrite(draft) {
  const unsent = { base: undefined, problem: undefined, isSentAsUndo: undefined };
  return { ...draft, ...unsent, key: newKey(), isUntried: true };
}

/**
 * Counts how many writes from the head of the queue can be sent as they are.
 * @param {Game} game
 * @param {Write[]} writes
 */
export function countFitting(game, writes) {
  let state = game;
  for (const [count, write] of writes.entries()) {
    if (!fits(state, write)) return count;
    state = afterWrite(state, write);
  }
  return writes.length;
}

/**
 * Whether a write would find its hand as its author saw it.
 * @param {Game} game
 * @param {Write} write
 */
function fits(game, write) {
  const { hand: number, ruling, play, rewind } = write.effect;
  const hand = handOf(game, number);
  if (play) return true;
  if (rewind) return isLastCard(game, number, rewind.play);
  if (!hand) return number === freeNumber(game) && Boolean(write.opens);
  if (ruling) return !isElsewhere(write, hand) && ruling.number <= (hand.rulings?.length ?? 0) + 1;
  const { seen, opens } = write;
  const now = snapshotOf(game, hand);
  return Boolean(seen && !opens && seen.deleted === now.deleted && isSameReport(seen, now));
}

/**
 * @param {Game} game
 * @param {number} number The hand's.
 * @param {number} play
 */
function isLastCard(game, number, play) {
  if (game.next?.hand === number) return game.next.play === play + 1;
  return play === game.tricks_per_hand * (handOf(game, number)?.seats.length ?? 0);
}

/**
 * Whether the number of a hand that a write opened has gone to one at another place in the game.
 * @param {Write} write
 * @param {Hand | undefined} hand
 */
export const isElsewhere = (write, hand) =>
  Boolean(write.opens && hand && hand.played_after !== write.result?.played_after);

/**
 * Rewrites a queue whose head does not fit the game. Either the head fits afterwards, or it has
 * gone because the game says so already, or it has a `problem`.
 * @param {Game} game
 * @param {Write[]} writes
 * @returns {Write[]}
 */
export function rebased(game, writes) {
  const [head, ...later] = writes;
  const { hand: number, ruling, rewind, strike } = head.effect;
  const hand = handOf(game, number);
  if (rewind) {
    const isGone = game.next?.hand === number && (game.next.play ?? 1) <= rewind.play;
    return isGone ? later : held(writes);
  }
  if (!hand && head.method === "DELETE") return later;
  if (!hand && number !== freeNumber(game)) return realigned(game, writes, []);
  if (strike) return hand?.status === "deleted" ? later : held(writes);
  if (!ruling) return rebasedReport(game, writes);
  if (isElsewhere(head, hand)) return realigned(game, writes, []);
  if (head.method === "DELETE") return later;
  const again = newWrite(rulingWrite(game, number, ruling));
  return [stamped(again, game, afterWrite(game, again)), ...later];
}

/**
 * @param {Game} game
 * @param {Write[]} writes
 */
function rebasedReport(game, writes) {
  const versions = versionsOf(game, writes);
  const { number, run, seen, mine, recorded } = versions;
  const hand = handOf(game, number);
  const { clashes, changes } = merge(game, versions);
  const isSaid = !clashes.length && !changes.length && (!seen.deleted || !recorded.deleted);
  if (hand && isElsewhere(run[0], hand)) {
    if (hasTricks(mine) && hasTricks(recorded)) {
      if (clashes.length || recorded.deleted) return held(writes);
      return writes.filter((write) => !run.includes(write));
    }
    // A hand that is being played now is not one from earlier in the game.
    const isSurelyAnother = mine.played_after !== undefined || hand !== game.hands.at(-1);
    if (isSurelyAnother) return separated(game, writes, "later");
  }
  if (clashes.length || (recorded.deleted && !seen.deleted)) return held(writes);
  if (isSaid && hand) return writes.filter((write) => !run.includes(write));
  return refitted(game, writes, run) ?? settled(game, writes);
}

/**
 * Holds up the queue at its first write. Like the server's, the problem gives the API's number.
 * @param {Write[]} writes
 * @returns {Write[]}
 */
function held([head, ...later]) {
  const detail = `Hand ${head.effect.hand} was changed on another phone.`;
  return [{ ...head, problem: { status: 409, code: "hand_conflict", detail } }, ...later];
}

/**
 * Gathers the versions of the hand at the head of the queue. The run ends at a card, ruling or
 * strike in the same hand, which must keep its place among the bids and tricks.
 * @param {Game} game
 * @param {Write[]} writes
 * @returns {Versions}
 */
export function versionsOf(game, writes) {
  const number = writes[0].effect.hand;
  const own = writes.filter(({ effect }) => effect.hand === number);
  const end = own.findIndex((write) => !isReport(write));
  const run = end < 0 ? own : own.slice(0, end);
  const hand = handOf(game, number);
  const blank = blankHand(game, number, (hand ?? currentHand(game)).dealer);
  const seen = run[0].seen ?? snapshotOf(game, blank);
  let mine = seen;
  for (const write of run) mine = { ...mine, ...withChanges(game, mine, write) };
  // Nobody chose the dealer of a hand that this phone opened: it follows from the hand before.
  const dealer = hand || mine.played_after === undefined ? blank.dealer : mine.dealer;
  return { number, run, seen, mine, recorded: snapshotOf(game, hand ?? { ...blank, dealer }) };
}

/**
 * Returns a report with the changes that one write made.
 * @param {Game} game
 * @param {Snapshot} report
 * @param {Write} write
 */
function withChanges(game, report, { seen, result, effect }) {
  if (seen && result) return merge(game, { seen, mine: result, recorded: report }).report;
  // Release 0.1.0 stored what a write says in its effect.
  return overlaid({ ...report, ...effect.report }, effect.fill ?? {});
}

/**
 * Keeps a run that only adds to its hand as separate writes, which a seat's token may send and
 * which can be undone one by one. Returns undefined if the run does more, or cannot be added.
 * @param {Game} game
 * @param {Write[]} writes
 * @param {Write[]} run
 */
export function refitted(game, writes, run) {
  /** @type {Map<Write, Write[]>} */
  const replaced = new Map();
  let state = game;
  for (const write of run) {
    const after = write.effect.fill && applied(state, write);
    if (!after) return undefined;
    replaced.set(write, after === state ? [] : [newWrite(stamped(write, state, after))]);
    state = after;
  }
  return writes.flatMap((write) => replaced.get(write) ?? write);
}

/**
 * Replaces the run at the head of the queue with one write of the merged hand.
 * @param {Game} game
 * @param {Write[]} writes
 * @param {(field: Field) => Choice} [choose]
 */
export function settled(game, writes, choose) {
  const versions = versionsOf(game, writes);
  const { report } = merge(game, versions, choose);
  return withHand(game, writes, { ...report, played_after: versions.mine.played_after });
}

/**
 * Replaces the run at the head of the queue with one write of a whole hand.
 * @param {Game} game
 * @param {Write[]} writes
 * @param {Snapshot} report
 */
export function withHand(game, writes, report) {
  const { number, run, recorded } = versionsOf(game, writes);
  const rest = writes.filter((write) => !run.includes(write));
  const write = newWrite(handWrite(game, number, report));
  const after = applied(game, write);
  if (after === game) return rest;
  const opens = !handOf(game, number) || undefined;
  const seen = opens ? { ...recorded, played_after: report.played_after } : recorded;
  // A hand that the rules refuse goes all the same: the server's refusal says what to fix.
  const result = { ...report, played_after: seen.played_after, deleted: undefined };
  return [after ? stamped(write, game, after) : { ...write, seen, result, opens }, ...rest];
}

/**
 * Makes this phone's version of the hand at the head of the queue a hand of its own.
 * @param {Game} game
 * @param {Write[]} writes
 * @param {"first" | "later"} order When it was played, compared with the recorded hand. A forgotten
 *   hand keeps the place that it was given.
 */
export function separated(game, writes, order) {
  const { number, run, seen, mine } = versionsOf(game, writes);
  const index = game.hands.findIndex((hand) => hand.number === number);
  const isPlaced = (mine.played_after ?? game.hands[index].played_after) !== undefined;
  const isFirst = order === "first" && !isPlaced;
  const played_after = isFirst ? (game.hands[index - 1]?.number ?? 0) : mine.played_after;
  const unseen = game.hands.filter(
    (hand) => hand.number >= number && hand.played_after === undefined,
  );
  const isInTurn = played_after === undefined;
  const following = unseen.filter((hand) => !isInTurn || hand.number !== number);
  if (run[0].opens && !isFirst) return realigned(game, writes, following);
  const blank = snapshotOf(game, blankHand(game, number, seen.dealer));
  const whole = newWrite({
    ...handWrite({ ...game, hands: [] }, number, { ...mine, played_after }),
    says: run[0].opens ? run[0].says : `Hand ${handNumber(game, number)}`,
    seen: { ...blank, played_after },
    result: { ...mine, played_after },
    opens: true,
  });
  return realigned(game, [whole, ...writes.filter((write) => !run.includes(write))], following);
}

/**
 * Numbers again the hand at the head of the queue, and the hands that this phone opened after it.
 * A hand that both phones entered must not count twice. So one that is recorded already, under any
 * number that this phone has not seen, takes that number; the others that were played in turn are
 * lined up with `recorded`, to be compared one by one; and the rest take free numbers.
 * @param {Game} game
 * @param {Write[]} writes
 * @param {Hand[]} recorded Hands that this phone has not seen, in the order of play.
 */
function realigned(game, writes, recorded) {
  const firsts = writes.filter((write, at) => write.opens || at === 0);
  const opened = [...new Set(firsts.map(({ effect }) => effect.hand))];
  const resultOf = (/** @type {number} */ number) =>
    writes.filter(({ effect, result }) => effect.hand === number && result).at(-1)?.result;
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const isSpare = (/** @type {Hand} */ hand) => ![...numbers.values()].includes(hand.number);
  const unseen = game.hands.filter(({ number }) => number >= Math.min(...opened));
  for (const number of opened) {
    const isRejected = (/** @type {Hand} */ hand) => number === opened[0] && hand.number === number;
    const twin = unseen.find(
      (hand) => isSpare(hand) && !isRejected(hand) && isTwin(game, resultOf(number), hand),
    );
    if (twin) numbers.set(number, twin.number);
  }
  // A recorded hand that this phone has added to is known here as a hand of its own.
  const known = writes.map(({ effect }) => effect.hand).filter((hand) => !opened.includes(hand));
  const candidates = recorded.filter(({ number }) => !known.includes(number));
  let free = freeNumber(game);
  for (const number of opened.filter((number) => !numbers.has(number))) {
    const first = firsts.find(({ effect }) => effect.hand === number);
    const isInTurn = first?.result?.played_after === undefined;
    numbers.set(number, (isInTurn && candidates.find(isSpare)?.number) || free++);
  }
  // What the head follows is a recorded hand, even if this phone has its own of that number.
  const [head, ...later] = writes.map((write) => renumbered(write, numbers));
  const { body, seen, result } = writes[0];
  return [{ ...head, body, seen, result }, ...later].map((write, at) =>
    write.path === writes[at].path ? write : { ...write, ...unsentAgain(write) },
  );
}

/**
 * Whether a finished hand has the same bids and tricks as a recorded one that counts.
 * @param {Game} game
 * @param {Snapshot | undefined} mine
 * @param {Hand} hand
 */
function isTwin(game, mine, hand) {
  if (!mine || !hasTricks(mine) || !hasTricks(hand) || hand.status === "deleted") return false;
  const seen = blankHand(game, hand.number, mine.dealer);
  return !merge(game, { seen, mine, recorded: snapshotOf(game, hand) }).clashes.length;
}

/**
 * Returns what changes in a write whose request has changed. Its key stays if the server never had
 * it, so that an undo still names it.
 * @param {Write} write
 */
const unsentAgain = (write) => (write.isUntried ? { problem: undefined } : newWrite(write));
