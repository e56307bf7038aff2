// Refusals, and the checks that a request meets before any rule: its shape, names and times.

import { LIMITS, SHAPES } from "./declarations.generated.js";

/** @import { FieldType } from "./types.js" */

/** @type {Record<string, number>} */
const STATUSES = {
  invalid_request: 400,
  not_found: 404,
  game_over: 409,
  hand_conflict: 409,
  out_of_sequence: 409,
};

/** A request that the server would refuse, with the `code`, `status` and `detail` of its problem. */
export class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.name = "Refusal";
    this.code = code;
    this.status = STATUSES[code] ?? 422;
    this.detail = detail;
    /** For `hand_conflict`: the hand as it is recorded. @type {import("../openapi.js").Hand=} */
    this.hand = undefined;
  }
}

/** @type {(code: string, detail: string) => never} */
export const refuse = (code, detail) => {
  throw new Refusal(code, detail);
};

/**
 * Returns a copy as JSON would carry it: with no undefined field and no -0.
 * @type {<T>(value: T) => T}
 */
export const copy = (value) => JSON.parse(JSON.stringify(value ?? null));

/** @type {<T>(a: T, b: T) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** @type {<T>(value: T | undefined) => value is T} */
export const isGiven = (value) => value !== undefined;

/**
 * Lists the numbers from 0 to one less than `length`.
 * @param {number} length
 */
export const upTo = (length) => [...Array(length).keys()];

/**
 * Joins items as a sentence does: "a, b and c".
 * @param {unknown[]} items
 */
export const series = (items, joiner = "and") =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : `${items[0]}`;

/** @param {string} text */
export const quoted = (text) => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);

/** @type {(what: string, value: number, low: number, high: number) => number} */
export const checkRange = (what, value, low, high) =>
  value >= low && value <= high
    ? value
    : refuse("out_of_range", `${what} must be from ${low} to ${high}, not ${value}.`);

/** @type {(what: string, value: string, choices: string[]) => string} */
export const checkChoice = (what, value, choices) =>
  choices.includes(value)
    ? value
    : refuse("out_of_range", `${what} must be ${series(choices, "or")}, not ${quoted(value)}.`);

/**
 * Yields each entry with the seat or side that it names, or else its position in the list.
 * @template {{seat?: number, side?: number}} T
 * @param {"seat" | "side"} noun @param {T[] | undefined} entries @param {number} places
 * @returns {Generator<[number, T]>}
 */
export function* byPosition(noun, entries, places) {
  const seen = new Set();
  for (const [at, entry] of (entries ?? []).entries()) {
    const place = checkRange(`A ${noun} of this game`, entry[noun] ?? at, 0, places - 1);
    if (seen.has(place)) refuse("listed_twice", `S${noun.slice(1)} ${place} is listed twice.`);
    seen.add(place);
    yield [place, entry];
  }
}

/** @type {Record<string, [(value: unknown) => boolean, string]>} */
const TYPES = {
  integer: [Number.isInteger, "a whole number"],
  flag: [(value) => typeof value === "boolean", "true or false"],
  text: [(value) => typeof value === "string", "text, in quotes"],
  time: [
    (value) => typeof value === "string" && isGiven(parseTime(value)),
    "a time such as 2026-03-01T19:30:00Z",
  ],
};

/**
 * Read-only fields that are refused rather than ignored, because somebody means to set them:
 * the body, the field, and the fields that would show the body to be a copy of an answer.
 * @type {[string, string, string[]][]}
 */
const NOT_AN_ECHO = [
  ["SideDetailsInput", "total", ["seats", "starting_total"]],
  ["SideDetailsInput", "bags", ["seats", "starting_bags"]],
  ["GameChange", "hands", ["id", "version"]],
  ["HandInput", "rulings", ["number", "status"]],
  ["HandInput", "substitutions", ["number", "status"]],
];

/**
 * Checks a body against the API's schema of that name. Returns a copy without read-only fields.
 * @template T @param {string} schema @param {unknown} body @returns {T}
 */
export function readBody(schema, body) {
  let tooLong = "";
  /** @type {(type: FieldType, value: unknown, path: string) => unknown} */
  const read = (type, value, path) => {
    /** @type {(fault: string, at?: string) => never} */
    const wrong = (fault, at = path) =>
      refuse("invalid_request", `${at ? `"${at.slice(1)}"` : "The body"} ${fault}.`);
    if (value === null && path) wrong("cannot be null. Leave it out instead");
    if (typeof type !== "string") {
      if (!Array.isArray(value)) wrong("must be a list");
      if (value.length <= type[1]) return value.map((v, at) => read(type[0], v, `${path}[${at}]`));
      tooLong ||= `"${path.slice(1)}" can have at most ${type[1]} entries.`;
      return value;
    }
    if (TYPES[type]) return TYPES[type][0](value) ? value : wrong(`must be ${TYPES[type][1]}`);
    if (!value || typeof value !== "object" || Array.isArray(value)) wrong("must be a JSON object");
    const { fields, required = [], ignored = [] } = SHAPES[type];
    const given = new Map(Object.entries(value));
    for (const name of given.keys()) {
      if (Object.hasOwn(fields, name) || ignored.includes(name)) continue;
      wrong("is not a known field", `${path}.${name}`);
    }
    for (const name of required) if (!given.has(name)) wrong("is needed", `${path}.${name}`);
    for (const [owner, name, signs] of NOT_AN_ECHO) {
      const set = given.get(name);
      const isEmpty = !set || (typeof set === "object" && !Object.keys(set).length);
      if (owner !== type || isEmpty || signs.some((sign) => given.has(sign))) continue;
      wrong("is read-only here", `${path}.${name}`);
    }
    const names = Object.keys(fields).filter((name) => given.has(name));
    return Object.fromEntries(names.map((n) => [n, read(fields[n], given.get(n), `${path}.${n}`)]));
  };
  const checked = read(schema, copy(body), "");
  return tooLong ? refuse("limit_reached", tooLong) : /** @type {T} */ (checked);
}

const TIME =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)?(?:Z|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** Parses an ISO 8601 calendar date and time. With no offset it is UTC. @param {string} text */
function parseTime(text) {
  const [, year, month, day, h = "00", m = "00", s = "00", zone = "+00", minutes = "00"] =
    TIME.exec(text) ?? [];
  const local = `${year}-${month}-${day}T${h}:${m}:${s}`;
  const time = new Date(`${local}${zone}:${minutes}`);
  // Date would read 30 February as a day in March.
  const exists = +year > 0 && time.toJSON() && new Date(`${local}Z`).toJSON().startsWith(local);
  return exists ? time : undefined;
}

/**
 * Reads a time, and returns it in UTC to the second.
 * @param {string} text
 */
export function readTime(text) {
  checkRange("The year of played_at", +text.slice(0, 4), LIMITS.first_year, LIMITS.last_year);
  return `${parseTime(text)?.toJSON().slice(0, 19)}Z`;
}

/** @param {string} text */
export function readName(text) {
  const name = readText("A name", text, LIMITS.name, /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u);
  return /[^\p{Cf}\p{Zs}]/u.test(name) ? name : refuse("invalid_text", "A name cannot be blank.");
}

/** @param {string} text */
export const readNote = (text) =>
  readText("A note", text, LIMITS.note, /(?![\t\r\n])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u);

/** Whether Python takes a character for white space. @param {string} character */
export const isSpace = (character) =>
  /\p{White_Space}/u.test(character) || (character >= "\x1c" && character <= "\x1f");

/** @type {(what: string, typed: string, longest: number, forbidden: RegExp) => string} */
function readText(what, typed, longest, forbidden) {
  const points = [...typed];
  const blank = points.map(isSpace);
  const kept = points.slice(blank.indexOf(false), blank.lastIndexOf(false) + 1);
  const text = kept.join("");
  // A character is what a reader sees as one. A browser that cannot tell leaves it to the server.
  const seen = kept.length > longest && Intl.Segmenter && [...new Intl.Segmenter().segment(text)];
  if (kept.length > longest * LIMITS.code_points || (seen && seen.length > longest)) {
    refuse("invalid_text", `${what} can have at most ${longest} characters.`);
  }
  const code = forbidden.exec(text)?.[0].charCodeAt(0);
  if (code === undefined) return text;
  const fault =
    code < 256
      ? "a control character"
      : code < 0xd800
        ? "a line break"
        : "half of a surrogate pair";
  const hex = code.toString(16).toUpperCase().padStart(4, "0");
  return refuse("invalid_text", `${what} cannot contain ${fault} (U+${hex}).`);
}
