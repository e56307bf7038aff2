// One league as a page holds it: its token, its latest details, and the requests made with them.

/** @import { League as Details, LeaguePlayer, LeagueTeam } from "../client/openapi.js" */
/** @import { Access, Fields } from "./access.js" */
/** @import { Answer, Method, RouteOf } from "./routes.js" */

import { download, keyKeeper, request } from "../shared/api.js";
import { leagueLink, toQuery } from "./access.js";
import { reword } from "./refusals.js";

/** @typedef {"player" | "team"} Unit What a roster, a stage or a table of standings lists. */
/** @typedef {LeaguePlayer & {player_ids?: string[]}} Member A player or a team. */
/** @typedef {{player: LeaguePlayer[], team: LeagueTeam[]}} Roster */
/** @typedef {{version?: number, query?: Fields}} WriteOptions `version` is sent as If-Match. */
/** @typedef {{items?: unknown[], rows?: unknown[], next?: string}} ListPage */

const MAX_PAGE_SIZE = 1000;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export class League {
  /** @type {Details | undefined} */
  #details;
  /** @type {Roster | undefined} */
  #roster;
  #keyFor = keyKeeper();

  /**
   * @param {Access} access
   * @param {() => Promise<void>} refresh Draws the page again from the server.
   */
  constructor(access, refresh) {
    this.access = access;
    this.refresh = refresh;
    this.path = `/v1/leagues/${encodeURIComponent(access.id)}`;
    this.isAdmin = access.role === "admin";
    this.mayScore = access.role !== "watch";
  }

  /** Whether the league's details have arrived. The league's page draws no view before that. */
  get isLoaded() {
    return this.#details !== undefined;
  }

  /** The league's name, rules and tie-breaks. */
  get details() {
    if (!this.#details) throw new Error("The league's details have not arrived.");
    return this.#details;
  }

  /**
   * Keeps these details if they are newer than the ones held, and returns whether they were.
   * @param {Details} details
   */
  accept(details) {
    if (this.#details && details.version <= this.#details.version) return false;
    this.#details = details;
    this.#roster = undefined;
    return true;
  }

  /**
   * Builds a link to a place on the league's page, with this holder's token.
   * @param {Fields} [place]
   */
  link(place) {
    return leagueLink(this.access, place);
  }

  /** @param {Fields} place */
  go(place) {
    location.assign(this.link(place));
  }

  /**
   * Sends any request under the league's address, with its token.
   * @template {Method} Verb
   * @template {string} Route
   * @param {Verb} method
   * @param {Route} path
   * @param {Parameters<typeof request>[2] & {query?: Fields}} [options]
   */
  request(method, path, { query = {}, ...options } = {}) {
    const address = this.path + withQuery(path, query);
    const answer = request(method, address, { token: this.access.token, ...options }).catch(reword);
    return /** @type {Promise<Answer<Verb, Route>>} */ (answer);
  }

  /**
   * @template {string} Route
   * @param {Route} path
   * @param {Fields} [query]
   */
  get(path, query) {
    return this.request("GET", path, { query });
  }

  /**
   * Reads a list, joining its pages into the first until it has `max` entries.
   * @template {string} Route
   * @param {Route} path
   * @param {Fields} [query]
   */
  async list(path, query = {}, max = Infinity) {
    /** @param {ListPage} page */
    const entries = (page) => page.items ?? page.rows ?? [];
    /** @type {(had: number, cursor?: string) => Promise<ListPage>} */
    const read = (had, cursor) => {
      const limit = Math.min(max - had, MAX_PAGE_SIZE);
      return /** @type {Promise<ListPage>} */ (this.get(path, { ...query, cursor, limit }));
    };
    const first = await read(0);
    while (first.next && entries(first).length < max) {
      const page = await read(entries(first).length, first.next);
      entries(first).push(...entries(page));
      first.next = page.next;
    }
    return /** @type {Answer<"GET", Route>} */ (first);
  }

  /**
   * Sends a write. Sent again after a lost answer it is a retry; after an answer, a new write.
   * @template {Method} Verb
   * @template {string} Route
   * @param {Verb} method
   * @param {Route} path
   * @param {object} [body]
   * @param {WriteOptions} [options]
   * @returns {Promise<Answer<Verb, Route>>}
   */
  async send(method, path, body, options = {}) {
    const key = this.#keyFor([method, path, body, options.query]);
    const answer = await this.request(method, path, { body, key, ...options });
    this.#keyFor = keyKeeper();
    this.#roster = undefined;
    return answer;
  }

  /**
   * Sends a write, and then draws the page as it has become.
   * @template {Method} Verb
   * @template {string} Route
   * @param {Verb} method
   * @param {Route} path
   * @param {object} [body]
   * @param {WriteOptions} [options]
   * @returns {Promise<Answer<Verb, Route>>}
   */
  async change(method, path, body, options) {
    const answer = await this.send(method, path, body, options);
    await this.refresh();
    return answer;
  }

  /**
   * Saves a file, with the league's name in front of `name`.
   * @param {string} path
   * @param {Fields} query
   * @param {string} name
   */
  download(path, query, name) {
    const file = `${this.details.name} ${name}`;
    return download(this.path + withQuery(path, query), this.access.token, file);
  }

  /**
   * Reads the players and teams, each in the order of their names. They are kept until a change.
   * @returns {Promise<Roster>}
   */
  async roster() {
    if (this.#roster) return this.#roster;
    const details = this.#details;
    const [players, teams] = await Promise.all([this.list("/players"), this.list("/teams")]);
    const roster = { player: players.items.sort(byName), team: teams.items.sort(byName) };
    if (details === this.#details) this.#roster = roster;
    return roster;
  }
}

/** @type {(path: string, query: Fields) => string} */
export function withQuery(path, query) {
  const text = String(new URLSearchParams(toQuery(query)));
  return text ? `${path}?${text}` : path;
}

/**
 * Joins segments into a path: route("games", id) is "/games/ID". An id may come from a link, and
 * hold anything. The result's type names the route, which gives a request its answer's type.
 * @template {(string | number)[]} const Parts
 * @param {Parts} parts
 */
export function route(...parts) {
  const path = parts.map((part) => `/${encodeURIComponent(part)}`).join("");
  return /** @type {RouteOf<Parts>} */ (path);
}

/** @type {(a: {name: string}, b: {name: string}) => number} */
export const byName = (a, b) => collator.compare(a.name, b.name);

/** @type {(members: Member[]) => Member[]} */
export const withoutRetired = (members) => members.filter(({ retired }) => !retired);

/** @type {(named: {id: string, name: string}[]) => [string, string][]} */
export const choicesOf = (named) => named.map(({ id, name }) => [id, name]);
