// Telling people apart whose names are the same, or begin alike.

import { lettersOf, nameKey } from "./words.js";

/** Names that part sooner than this can be told apart however short they are cut. */
const ALIKE_LETTERS = 3;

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
 * Splits a name wherever it parts from another that begins alike. If each piece keeps its first
 * letters when it is cut short, the names stay distinct: "Alex…er" and "Alex…ra".
 * @param {string} name
 * @param {readonly string[]} others
 */
export function namePieces(name, others) {
  const start = name.slice(0, ALIKE_LETTERS);
  const alike = others.filter((other) => other !== name && other.startsWith(start));
  if (!alike.length) return [name];
  const letters = lettersOf(name);
  const partings = alike
    .map(lettersOf)
    .map((other) => letters.findIndex((letter, at) => letter !== other[at]));
  // An initial that the names share is kept with the letter at which they part: "A… Sm…".
  const initials = partings.filter((at) => letters[at - 2] === " ").map((at) => at - 1);
  const cuts = [...new Set([...partings, ...initials])]
    .filter((at) => at > 0)
    .sort((a, b) => a - b);
  return [0, ...cuts].map((from, at) => letters.slice(from, cuts[at]).join(""));
}
