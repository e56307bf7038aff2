// A link to a league: #league=ID, a token under the name of its role, and the place to show.

import { link } from "../shared/links.js";
import { recall, remember } from "../shared/storage.js";

/** @typedef {keyof typeof ROLES} Role */
/** @typedef {{id: string, role: Role | "table" | "entrant" | "signup", token: string}} Access */
/** @typedef {Access & {role: Role}} LeagueAccess */
/** @typedef {Partial<Record<Role, string>>} Tokens */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Fields */
/** @typedef {Record<string, string | undefined>} Place The fields of the page's own link. */
/** @typedef {{id: string, name: string, tokens: Tokens}} SavedLeague Stored: keep every field. */

/** Strongest first, each with the words for it on a page. */
export const ROLES = { admin: "Organiser", score: "Scorer", watch: "Watching" };

/**
 * Picks the token that can do the most. Returns undefined if there is none.
 * @param {string | undefined} id
 * @param {Tokens} tokens
 * @returns {LeagueAccess | undefined}
 */
function strongestAccess(id, tokens) {
  for (const role of /** @type {Role[]} */ (Object.keys(ROLES))) {
    const token = tokens[role];
    if (id && token) return { id, role, token };
  }
  return undefined;
}

/**
 * Reads a link's league and token. Returns undefined for a link that was cut short.
 * @param {Place} fields
 */
export const accessFrom = (fields) => strongestAccess(fields.league, fields);

/**
 * @param {{id: string, role: string, token: string}} access
 * @param {Fields} [place]
 */
export function leagueLink({ id, role, token }, place = {}, page = "/league") {
  return link(page, toQuery({ league: id, [role]: token, ...place }));
}

/**
 * Copies an object without the members that are empty.
 * @template {object} Whole
 * @param {Whole} fields
 */
export function withoutEmpty(fields) {
  const kept = Object.entries(fields).filter(([, value]) => value != null && value !== "");
  return /** @type {Partial<Whole>} */ (Object.fromEntries(kept));
}

/**
 * Turns fields into text for a query or a fragment, leaving out the empty ones.
 * @param {Fields} fields
 */
export function toQuery(fields) {
  const entries = Object.entries(withoutEmpty(fields));
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

const savedLeagues = () => recall("leagues", /** @type {SavedLeague[]} */ ([]));

/** @param {string} id */
const otherLeagues = (id) => savedLeagues().filter((league) => league.id !== id);

/**
 * Remembers a league and its token. None is ever dropped to make room, since this may be the only
 * copy of an organiser's token.
 * @param {Access} access
 * @param {string} name
 */
export function noteVisit({ id, role, token }, name) {
  const saved = savedLeagues().find((league) => league.id === id);
  const tokens = { ...saved?.tokens, [role]: token };
  remember("leagues", [{ ...saved, id, name, tokens }, ...otherLeagues(id)]);
}

/** @param {string} id */
export const forgetLeague = (id) => remember("leagues", otherLeagues(id));

/** Lists the leagues opened here, latest first, each with the link that can do the most. */
export function recentLeagues() {
  return savedLeagues().flatMap(({ id, name, tokens }) => {
    const access = strongestAccess(id, tokens);
    return access ? [{ name, access }] : [];
  });
}
