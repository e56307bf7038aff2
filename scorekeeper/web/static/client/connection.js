// One game's link to the server: the latest document, the stream, and the sending of the queue.

/** @import { Client } from "./client.js" */
/** @import { RequestOptions } from "./http.js" */
/** @import { Game, GameChanges } from "./openapi.js" */
/** @import { Access, SavedGame } from "./store.js" */

import { wholeGame } from "./changes.js";
import { create, isTemporary } from "./creation.js";
import { isDeadLink, NoSignal, newKey, Problem } from "./http.js";
import { Outbox } from "./outbox.js";
import { Stream } from "./stream.js";

const NOT_CREATED = "This game has not reached the server yet. That needs a signal.";
const HELD_BACK = "An earlier entry is waiting for someone to settle it.";

/** The half of a `Session` that talks to the server. */
export class Connection {
  /** @type {boolean | undefined} Whether news is arriving. Undefined until the first try ends. */
  live;
  /** Whether the server has refused the token. The queue is kept for a new one. */
  isDead = false;
  #access;
  /** @type {Game | undefined} */
  #recorded;
  #hasHeard = false;
  #isStalled = false;
  #isClosed = false;
  #isDue = false;
  /** @type {Promise<void> | undefined} */
  #sending;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {Stream<Game | GameChanges> | undefined} */
  #stream;
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /**
   * @param {Client} client
   * @param {Access} access
   */
  constructor(client, access) {
    this.client = client;
    this.#access = access;
    const { tokens, game } = this.saved;
    this.#recorded = tokens[this.access.role] === this.access.token ? game : undefined;
    /** @type {Outbox} */
    this.outbox = new Outbox(this, client.games);
    if (game) this.outbox.upgrade(game);
  }

  /** The game's id and the token. They change once, when a game begun offline is created. */
  get access() {
    const moved = isTemporary(this.#access.id) && this.client.games.get(this.#access.id).movedTo;
    if (moved) [this.#access, this.#recorded] = [moved, this.client.games.get(moved.id).game];
    return this.#access;
  }

  /** Whether the server has the game. Until then it has no links. */
  get isCreated() {
    return !isTemporary(this.access.id);
  }

  get path() {
    return `/v1/games/${encodeURIComponent(this.access.id)}`;
  }

  /** Whether there is a document yet, saved or fetched. */
  get isReady() {
    return Boolean(this.access && this.#recorded);
  }

  /** The server's latest document, without the queue. Throws `NoSignal` until it `isReady`. */
  get recorded() {
    if (!this.access || !this.#recorded) throw new NoSignal("This game has not been fetched yet.");
    return this.#recorded;
  }

  /** Whether the last attempt to reach the server failed. */
  get isOffline() {
    return this.#isStalled || this.live === false;
  }

  /**
   * What is kept of the game, with whatever the app has kept beside it.
   * @returns {SavedGame & Record<string, any>}
   */
  get saved() {
    return this.client.games.get(this.access.id);
  }

  /** @param {object} parts */
  save(parts) {
    this.client.games.save(this.access.id, parts);
  }

  /**
   * Sends a request under the game's path, once. Throws a `Problem` or `NoSignal`.
   * @template [Answer=unknown]
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} [options]
   * @returns {Promise<Answer>}
   */
  async request(method, path, options) {
    if (!this.isCreated) throw new NoSignal(NOT_CREATED);
    return this.client.request(method, this.path + path, { token: this.access.token, ...options });
  }

  /**
   * Sends a request that answers the game, and takes that in. It is made now or not at all, unlike
   * an entry in the queue.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} [options]
   */
  async change(method, path, options) {
    const held = this.#heard;
    const since = held ? `${path.includes("?") ? "&" : "?"}since=${held.version}` : "";
    return this.#acceptAnswer(held, await this.request(method, path + since, options));
  }

  /** The server's latest document, unless it is only the saved copy, which may be out of date. */
  get #heard() {
    return this.#hasHeard ? this.#recorded : undefined;
  }

  /**
   * Takes in a whole game or its changes. If those do not fit, it reads the whole game.
   * @param {Game | undefined} held
   * @param {Game | GameChanges} answer
   */
  async #acceptAnswer(held, answer) {
    return this.accept(wholeGame(held, answer) ?? (await this.request("GET", "")));
  }

  /** @param {Game | GameChanges} event */
  #acceptEvent(event) {
    const held = this.#heard;
    if (held && event.version < held.version) return;
    this.#acceptAnswer(held, event).catch((error) => {
      if (!(error instanceof NoSignal || error instanceof Problem)) throw error;
      this.#poll();
    });
  }

  /** Reads the game again. */
  refresh() {
    return this.change("GET", "");
  }

  /**
   * Takes in a document. Every answer and event comes through here. They overtake each other, so
   * the highest version wins; but the first always replaces the saved copy, which can be ahead of
   * a server that was restored from a backup.
   * @param {Game} game
   */
  accept(game) {
    if (!this.#hasHeard || game.version >= (this.#recorded?.version ?? 0)) {
      this.#recorded = game;
      this.#hasHeard = true;
      this.client.games.noteVisit(this.access, game);
      this.outbox.reconsider(game);
    }
    this.changed();
    return game;
  }

  /**
   * Calls `listener` after every change, until the returned function is called.
   * @param {() => void} listener
   */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  get hasListeners() {
    return this.#listeners.size > 0;
  }

  /** Tells the listeners that something has changed. Several changes in a row are told once. */
  changed() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#catchUp();
      for (const listener of [...this.#listeners]) listener();
    });
  }

  /** Follows the game live, if it has been created and is not being followed already. */
  connect() {
    if (this.#stream || !this.isCreated) return;
    const { url, fetch } = this.client;
    const handlers = {
      onData: (/** @type {Game | GameChanges} */ event) => this.#acceptEvent(event),
      // Where a stream cannot be had, as on a full server, each failure is a cue to ask plainly.
      onLive: (/** @type {boolean} */ live) => (live ? this.setLive(true) : this.#poll()),
      onDeadLink: () => this.#fail(undefined),
    };
    const address = () => `${url}${this.path}/stream?since=${this.#heard?.version ?? 0}`;
    this.#stream = new Stream(address, this.access.token, handlers, fetch);
    // A proxy may hold a stream back, so the first document is fetched plainly.
    if (!this.#hasHeard) this.refresh().catch(() => {});
    this.reconnect();
  }

  /** Opens the stream afresh and sends at once; or closes the stream, if the client is paused. */
  reconnect() {
    if (this.client.isPaused) return this.#stream?.close();
    this.#stream?.connect();
    this.flush();
  }

  disconnect() {
    this.#stream?.close();
    this.#stream = undefined;
  }

  /** Stops the stream and the retries. */
  close() {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    this.disconnect();
  }

  /**
   * Notes whether the server can be reached. An app may say so too, if its system tells it.
   * @param {boolean} live
   */
  setLive(live) {
    if (live === this.live && !this.isDead) return;
    this.live = live;
    this.isDead &&= !live;
    if (live) this.flush();
    this.changed();
  }

  /**
   * Sends what is waiting. Resolves when that attempt is over, however it went. With no signal it
   * is tried again by itself.
   * @returns {Promise<void>}
   */
  flush() {
    // It starts in a later turn, so that a flush asked for from inside it finds it running.
    this.#sending ??= Promise.resolve().then(() => this.#sendAll());
    return this.#sending;
  }

  /** Whether the server has the game and every entry. */
  get isSent() {
    return this.isCreated && !this.outbox.writes.length;
  }

  /** Throws `NoSignal` unless everything has been sent. */
  requireSent() {
    if (!this.isSent) throw new NoSignal(this.outbox.blocked && HELD_BACK);
  }

  /**
   * Why a game begun offline cannot be created. The code `rematch_exists` is a question for a
   * person: see `createAgain`.
   */
  get creationProblem() {
    return this.saved.creation?.problem;
  }

  /**
   * Tries again to create the game, after a `creationProblem`.
   * @param {object} [answer]
   * @param {boolean} [answer.isSameGame] For a rematch: true joins the one that another phone
   *   started, and false makes this a game of its own.
   * @param {string} [answer.createKey] The server's key.
   */
  createAgain({ isSameGame, createKey } = {}) {
    const { creation } = this.saved;
    if (!creation) return Promise.resolve();
    const apart = isSameGame === false && { rematchOf: undefined };
    // Without a key that the server has never seen, another request would be refused.
    const asked = isSameGame !== undefined && { isSameGame, key: newKey(), ...apart };
    const again = { ...creation, ...asked, createKey: createKey ?? creation.createKey };
    this.save({ creation: { ...again, problem: undefined } });
    return this.flush();
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      if (!this.isCreated) await this.#create();
      // The game has probably moved on meanwhile, and entries are best fitted to it before they go.
      if (this.#hasWork && (this.isOffline || !this.#hasHeard)) await this.refresh();
      while (this.#hasWork) {
        this.#catchUp();
        await this.outbox.advance(this.recorded);
      }
      this.#isStalled = false;
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#sending = undefined;
      this.outbox.release();
      this.changed();
    }
  }

  get #hasWork() {
    const [first] = this.outbox.writes;
    return Boolean(first && !first.problem && this.isCreated && !this.#isClosed);
  }

  /** Takes the saved document if it is later, as when another tab has sent the shared queue. */
  #catchUp() {
    const { game } = this.saved;
    if (game && this.#recorded && game.version > this.#recorded.version) this.#recorded = game;
  }

  async #create() {
    const [from, { creation }] = [this.access, this.saved];
    if (!creation) return this.#fail(undefined);
    if (creation.problem || this.#isClosed) return;
    try {
      const hasEntries = () => this.outbox.writes.length > 0;
      const { access, game } = await create(this.client, creation, hasEntries);
      if (!this.isCreated) this.client.games.move(from, access, game);
      this.accept(game);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const { status, code, detail, errors } = error;
      const problem = { status, code, detail, errors };
      if (!this.isCreated) this.save({ creation: { ...creation, problem } });
    }
  }

  async #poll() {
    try {
      await this.refresh();
      this.setLive(true);
    } catch (error) {
      if (isDeadLink(error)) this.#fail(error);
      else this.setLive(false);
    }
  }

  /** @param {unknown} error Undefined, if the link is known to be dead. */
  #fail(error) {
    if (error === undefined || isDeadLink(error)) this.isDead = true;
    else if (!(error instanceof NoSignal || error instanceof Problem)) throw error;
    else {
      this.#isStalled = true;
      if (!this.#isClosed) this.#retry = setTimeout(() => this.flush(), this.client.retryMs);
    }
    this.changed();
  }
}
