// Telling people apart whose names are the same, or begin alike.

import { lettersOf, nameKey } from "./words.js";

/** Names that part sooner than this can be told apart however short they are cut. */
const ALIKE_LETTERS = 3;
const KEPT_LETTERS = 3;

/**
 * Makes a form's check for two players with one name. The check throws a refusal the first time
 * that it sees such names, and lets the same names pass when they are sent again.
 * @param {(position: number) => string} [fieldAt] The name of the field that holds each name.
 * @returns {(names: string[]) => void}
 */
export function sameNamesCheck(fieldAt = (position) => `players/${position}/name`) {
  let accepted = "";
  return (names) => {
    const keys = names.map(nameKey);
    const second = keys.findIndex((key, position) => key && keys.indexOf(key) < position);
    if (second < 0 || JSON.stringify(keys) === accepted) return;
    accepted = JSON.stringify(keys);
    const detail =
      `Two players are called ${names[second].trim()}. Add an initial to tell them apart, ` +
      "or tap the button again to keep the names as they are.";
    const errors = [{ pointer: `#/${fieldAt(second)}`, detail }];
    throw Object.assign(new Error(detail), { detail, errors });
  };
}

/**
 * Finds the first letter at which a name differs from another, or -1 if the other only goes on.
 * @type {(letters: string[], other: string) => number}
 */
function partingFrom(letters, other) {
  const theirs = lettersOf(other);
  return letters.findIndex((letter, at) => letter !== theirs[at]);
}

/**
 * Splits a name in three, around the last few letters that tell it from those that begin alike.
 * @type {(name: string, alike: string[]) => string[][]}
 */
function aroundParting(name, alike) {
  const letters = lettersOf(name);
  const partings = alike.map((other) => partingFrom(letters, other)).filter((at) => at > 0);
  if (!partings.length) return [letters, [], []];
  const last = Math.max(...partings);
  const first = Math.min(...partings.filter((at) => last - at <= KEPT_LETTERS));
  // An initial that the names share is kept too: "A…Smith".
  const from = letters[first - 2] === " " ? first - 1 : first;
  const end = Math.max(last + 1, from + KEPT_LETTERS);
  // An ellipsis is as wide as two letters, so cutting so few would save nothing.
  const to = letters.length - end > 2 ? end : letters.length;
  return [letters.slice(0, from), letters.slice(from, to), letters.slice(to)];
}

/**
 * Splits a name into pieces, so that it can be cut short and stay distinct from any that begins
 * alike: "Chr…tine" and "Chr…tina". Every second piece must be kept, and the others may be cut.
 * @param {string} name
 * @param {readonly string[]} others
 */
export function namePieces(name, others) {
  const alike = others.filter((other) => other.startsWith(name.slice(0, ALIKE_LETTERS)));
  if (alike.every((other) => other === name)) return [name];
  const [start, kept, end] = aroundParting(name, alike);
  // "Christine A" and "Christopher A" would both be "C…A", so each keeps an earlier letter too.
  const twins = alike.filter((other) => String(aroundParting(other, alike)[1]) === String(kept));
  const at = Math.max(...twins.map((other) => partingFrom(start, other)));
  const starts = at > 0 ? [start.slice(0, at), [start[at]], start.slice(at + 1)] : [start];
  return kept.length ? [...starts, kept, end].map((piece) => piece.join("")) : [name];
}
