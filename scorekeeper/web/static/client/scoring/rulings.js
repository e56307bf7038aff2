// The table's decisions: which are well formed, and what they do to a hand.

import { count } from "../numbers.js";
import { seatName, sideOfSeat } from "./bidding.js";
import {
  LIMITS,
  OFFENCE_NAMES,
  RENEGE_COUNTS_AS,
  RULING_FIELDS,
} from "./declarations.generated.js";
import {
  checkChoice,
  checkRange,
  isGiven,
  quoted,
  readName,
  readNote,
  refuse,
  series,
} from "./input.js";
import { findBonus } from "./rules.js";

/** @import { Line } from "../openapi.js" */
/** @import { Hand, Rules, Ruling, Table } from "./types.js" */

export const RENEGE_TRICKS = 3;

/**
 * Copies a ruling's own fields, always in one order.
 * @type {(ruling: Ruling) => Ruling}
 */
export function rulingOf(ruling) {
  const { kind, seat, side, tricks, points, offence, play, name, made, note } = ruling;
  const [ends_hand, withdrawn] = [!!ruling.ends_hand, !!ruling.withdrawn];
  return {
    kind,
    seat,
    side,
    tricks,
    points,
    ends_hand,
    offence,
    play,
    name,
    made,
    note,
    withdrawn,
  };
}

/**
 * Returns the ruling as it is stored: a seat implies its side, and a bonus is made.
 * @type {(table: Table, given: Ruling) => Ruling}
 */
export function readRuling(table, given) {
  const side =
    given.side ?? (isGiven(given.seat) ? sideOfSeat(table.variant, given.seat) : undefined);
  const note = readNote(given.note ?? "") || undefined;
  const ruling = rulingOf({ ...given, side, note });
  if (isGiven(given.name)) ruling.name = readName(given.name);
  if (given.kind !== "bonus") return ruling;
  const name = findBonus(table.rules.bonuses, ruling.name)?.name ?? ruling.name;
  return { ...ruling, name, made: given.made ?? true };
}

/** @type {(table: Table, ruling: Ruling) => void} */
export function checkRuling(table, ruling) {
  const { kind, seat, side, tricks, points, offence, play } = ruling;
  const { people, sides, seats } = table.variant;
  checkChoice("A ruling's kind", kind, Object.keys(RULING_FIELDS));
  const [needed, optional] = RULING_FIELDS[kind];
  const ends_hand = ruling.ends_hand || undefined;
  const fields = {
    seat,
    side,
    tricks,
    points,
    ends_hand,
    offence,
    play,
    name: ruling.name,
    made: ruling.made,
  };
  for (const [name, value] of Object.entries(fields)) {
    if (isGiven(value) ? [...needed, ...optional].includes(name) : !needed.includes(name)) continue;
    refuse(
      "invalid_ruling",
      `A ${kind} ruling ${isGiven(value) ? "takes no" : "needs"} "${name}".`,
    );
  }
  checkChoice("A ruling's offence", offence ?? "renege", Object.keys(OFFENCE_NAMES));
  checkRange("A ruling's seat", seat ?? 0, 0, people - 1);
  checkRange("A ruling's side", side ?? 0, 0, sides.length - 1);
  checkRange("A ruling's tricks", tricks ?? 1, 1, LIMITS.tricks);
  checkRange("A ruling's play", play ?? 1, 1, LIMITS.tricks * seats);
  checkRange("A ruling's points", points ?? 0, -LIMITS.points, LIMITS.points);
  if (isGiven(seat) && sideOfSeat(table.variant, seat) !== side) {
    refuse("invalid_ruling", `${seatName(table, seat)} is not on side ${side}.`);
  }
}

/** Refuses a ruling in force that these house rules have no place for. @type {(rules: Rules, ruling: Ruling) => void} */
export function checkFitsRules(rules, ruling) {
  if (ruling.withdrawn) return;
  if (ruling.name && !findBonus(rules.bonuses, ruling.name)) {
    const names = rules.bonuses.map(({ name }) => name);
    const advice = names.length
      ? `It has ${series(names)}.`
      : 'Add it to the rule "bonuses" first.';
    refuse("invalid_ruling", `This game has no bonus named ${quoted(ruling.name)}. ${advice}`);
  }
  if (ruling.ends_hand && effect(rules, ruling) !== "set") {
    refuse("invalid_ruling", 'A renege can end the hand only where renege_penalty is "set".');
  }
}

/**
 * Returns the kind that a ruling counts as.
 * @type {(rules: Rules, ruling: Ruling) => string}
 */
const effect = (rules, { kind }) =>
  kind === "renege" ? RENEGE_COUNTS_AS[rules.renege_penalty] : kind;

/**
 * Lists the rulings that count as this kind, on one side or on any.
 * @type {(rules: Rules, hand: Hand, kind: string, side?: number) => Ruling[]}
 */
export const inForce = (rules, hand, kind, side) =>
  hand.rulings.filter(
    (r) => !r.withdrawn && effect(rules, r) === kind && (side ?? r.side) === r.side,
  );

/** @param {Hand} hand */
export const playStopped = (hand) => hand.rulings.some((r) => r.ends_hand && !r.withdrawn);

/**
 * Lists a side's ledger lines for the rulings in force. A ruling that names no side shows on every
 * side.
 * @type {(table: Table, hand: Hand, side: number) => Line[]}
 */
export const rulingLines = (table, hand, side) =>
  hand.rulings.flatMap((ruling, at) => {
    if (ruling.withdrawn || (ruling.side ?? side) !== side) return [];
    const [points, seat] = [worth(table.rules, ruling), ruling.seat];
    return { reason: "ruling", points, text: describe(table, ruling), seat, ruling: at + 1 };
  });

/**
 * Returns what a ruling adds to its side's score.
 * @type {(rules: Rules, ruling: Ruling) => number}
 */
function worth(rules, { name, made, points = 0 }) {
  const bonus = findBonus(rules.bonuses, name);
  return bonus ? (made ? bonus.made : -bonus.missed) : points;
}

/** Words a ruling and its consequence. @type {(table: Table, ruling: Ruling) => string} */
export function describe(table, ruling) {
  const { kind, seat, name = "Ruling", note } = ruling;
  const points = worth(table.rules, ruling);
  const added = `${points < 0 ? "" : "+"}${points} to the score`;
  const consequence = {
    tricks: `${count(ruling.tricks ?? RENEGE_TRICKS, "more trick")} needed`,
    set: ruling.ends_hand ? "set, and play stopped" : "set",
    give_tricks: `${RENEGE_TRICKS} tricks go to the opponents`,
    points: added,
    bonus: `${ruling.made ? "made" : "missed"}, ${added}`,
    redeal: "thrown in and redealt",
    last_hand: "last hand",
    forfeit: "game forfeited",
  }[effect(table.rules, ruling)];
  const who = isGiven(seat) ? ` (${seatName(table, seat)})` : "";
  const title = kind === "renege" ? OFFENCE_NAMES[ruling.offence ?? kind] : name;
  return `${title}${who}: ${consequence}${note ? `. ${note}` : ""}`;
}
