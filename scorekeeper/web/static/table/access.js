// The links that players hold: to one fixture, to an entrant's own page, and to sign-up.

/** @import { League } from "../league/session.js" */

import { leagueLink } from "../league/access.js";
import { recall, remember } from "../shared/storage.js";

/** @typedef {{name: string, token: string, number?: number}} OwnEntry Stored: keep every field. */

/**
 * Builds a link to one fixture: #league=ID&table=TOKEN&fixture=ID.
 * @param {League} league
 * @param {{id: string, token: string}} fixture
 */
export function tableLink(league, { id, token }) {
  return leagueLink({ id: league.access.id, role: "table", token }, { fixture: id }, "/table");
}

/**
 * Builds a team's or player's own link: #league=ID&entrant=TOKEN&season=ID.
 * @param {League} league
 * @param {string} season
 * @param {string} token
 * @param {number} [entry] Their number on the sign-up list, if they came by it.
 */
export function entrantLink(league, season, token, entry) {
  const { id } = league.access;
  return leagueLink({ id, role: "entrant", token }, { season, entry }, "/entrant");
}

/**
 * Builds the link to a season's sign-up: #league=ID&signup=TOKEN&season=ID.
 * @param {League} league
 * @param {string} season
 * @param {string} token
 * @param {boolean} isAtDoor Whether whoever uses it is marked as present.
 */
export function signUpLink(league, season, token, isAtDoor) {
  const place = { season, door: isAtDoor ? 1 : null };
  return leagueLink({ id: league.access.id, role: "signup", token }, place, "/signup");
}

/**
 * Lists the entries and entrants of a season whose links this device has held.
 * @param {string} season
 */
export const ownEntries = (season) => recall(`entries.${season}`, /** @type {OwnEntry[]} */ ([]));

/**
 * Remembers an entry's or entrant's link, so that the door's code and a table's card lead to it.
 * @param {string} season
 * @param {OwnEntry} entry
 */
export function noteOwnEntry(season, entry) {
  const others = ownEntries(season).filter(
    ({ token, name }) => token !== entry.token && name !== entry.name,
  );
  remember(`entries.${season}`, [entry, ...others]);
}

/** @type {(season: string, token: string) => void} */
export function forgetOwnEntry(season, token) {
  const others = ownEntries(season).filter((entry) => entry.token !== token);
  remember(`entries.${season}`, others);
}
