// Numbers, names and dates as a reader expects them.

export { count, range, sum } from "../client/numbers.js";

/** @type {(number: number) => string} */
export const points = (number) => String(number).replace("-", "−");

/** @type {(number: number) => string} */
export const signed = (number) => (number > 0 ? `+${number}` : points(number));

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Joins the parts that are not empty with a dot.
 * @param {...(string | number | false | null | undefined)} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * Splits text into the characters that a reader sees, so that no emoji or accent is cut in two.
 * @param {string} text
 */
export function lettersOf(text) {
  if (!Intl.Segmenter) return [...text];
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/**
 * Evens out a name's case and spacing, so that two ways of typing it compare as equal.
 * @param {string} name
 */
export const nameKey = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string | number | Date} time */
export function day(time) {
  return new Date(time).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });
}

/** @param {string | number | Date} time */
export function clock(time) {
  return new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}

/** @param {string | number | Date} time */
export const dayAndTime = (time) => `${day(time)}, ${clock(time)}`;
