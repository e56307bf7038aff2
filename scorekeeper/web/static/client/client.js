// The way in: one server, and the games that an app has opened on it.

/** @import { RequestOptions } from "./http.js" */
/** @import { GameInput } from "./openapi.js" */
/** @import { Access, TextStorage } from "./store.js" */

import { begin, create } from "./creation.js";
import { newKey, Problem, request } from "./http.js";
import { Session } from "./session.js";
import { SavedGames, Store } from "./store.js";

/**
 * @typedef {object} ClientOptions
 * @property {string} [url] The server's address. A page leaves it out.
 * @property {TextStorage | Store} [storage] Without one, nothing outlasts the app.
 * @property {typeof fetch} [fetch]
 * @property {number} [retryMs] How long to wait before sending again.
 * @property {number} [patience] How many milliseconds to wait for an answer.
 */

export class Client {
  /** Whether the app is out of sight, so that no stream is open. */
  isPaused = false;
  /** @type {Map<string, Session>} */
  #sessions = new Map();

  /** @param {ClientOptions} [options] */
  constructor({ url = "", storage, fetch, retryMs = 4000, patience } = {}) {
    this.url = url.replace(/\/$/, "");
    this.fetch = fetch;
    this.retryMs = retryMs;
    this.patience = patience;
    this.games = new SavedGames(storage instanceof Store ? storage : new Store(storage));
  }

  /**
   * Starts a game, with or without a signal. Rejects if the rules or the server refuse it.
   * @param {GameInput} request The body of `POST /v1/games`.
   * @param {{createKey?: string}} [options] The server's key, if it has one.
   */
  async start(request, { createKey } = {}) {
    const session = this.open(await this.#begin(request, createKey));
    await session.tryToCreate();
    return session;
  }

  /**
   * Returns the session for a game and a token. It starts from what is saved, and sends nothing
   * yet.
   * @param {Access} access
   */
  open(access) {
    if (!access.id || !access.role || !access.token) {
      throw new TypeError("A game is opened with its id, a role and a token.");
    }
    const isFor = (/** @type {Session} */ { access: own }) =>
      own.id === access.id && own.role === access.role && own.token === access.token;
    const name = JSON.stringify([access.id, access.role, access.token]);
    const session =
      this.#sessions.get(name) ??
      [...this.#sessions.values()].find(isFor) ??
      new Session(this, access);
    this.#sessions.set(name, session);
    return session;
  }

  /** Lists the sessions of all the saved games that have something to send. */
  backlog() {
    const waiting = this.games.list().flatMap(({ game }) => this.games.backlogOf(game.id));
    return waiting.map(({ access }) => this.open(access));
  }

  /**
   * Sends any request to the server, once. Throws a `Problem` or `NoSignal`.
   * @template [Answer=unknown]
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} [options]
   * @returns {Promise<Answer>}
   */
  request(method, path, options) {
    const { fetch, patience } = this;
    return request(method, this.url + path, { fetch, patience, ...options });
  }

  /** Closes the streams, for when the app goes out of sight. Entries are still sent. */
  pause() {
    this.isPaused = true;
    for (const session of this.#sessions.values()) session.reconnect();
  }

  /** Connects and sends at once, for when the app is back in sight or the signal has returned. */
  resume() {
    this.isPaused = false;
    for (const session of this.#sessions.values()) session.reconnect();
  }

  /** Stops every stream and retry. What is not yet sent stays saved. */
  close() {
    for (const session of this.#sessions.values()) session.close();
    this.#sessions.clear();
  }

  /**
   * Saves a new game. If the rules refuse it here, the server judges it, and points at the fields.
   * @param {GameInput} body
   * @param {string} [createKey]
   * @returns {Promise<Access>}
   */
  async #begin(body, createKey) {
    try {
      return begin(this, body, { createKey });
    } catch (refusal) {
      if (!(refusal instanceof Problem)) throw refusal;
      const made = await create(this, { key: newKey(), body, createKey }, () => false).catch(
        (error) => Promise.reject(error instanceof Problem ? error : refusal),
      );
      this.games.noteVisit(made.access, made.game);
      return made.access;
    }
  }
}
