// What the client keeps between runs: each game's tokens, its latest document and its queue.
// The names and shapes here are stored on people's phones. Add to them, and never rename one.

/** @import { Game } from "./openapi.js" */
/** @import { Creation } from "./creation.js" */
/** @import { Write } from "./writes.js" */

const PREFIX = "scorekeeper.";
const MAX_GAMES = 30;
const UNDOABLE_GAMES = 5;

/**
 * Where an app keeps text. A browser's `localStorage` is one.
 * @typedef {object} TextStorage
 * @property {(name: string) => string | null | undefined} getItem
 * @property {(name: string, text: string) => unknown} setItem
 * @property {(name: string) => unknown} removeItem
 */

/**
 * A way into a game.
 * @typedef {object} Access
 * @property {string} id
 * @property {string} role `score`, `watch`, or `seat0`, `seat1` and so on.
 * @property {string} token
 */

/**
 * What is kept of a game. An app may keep more beside it, with `Session.save`.
 * @typedef {object} SavedGame
 * @property {Record<string, string>} tokens By role.
 * @property {Game} [game] The server's latest document.
 * @property {Creation} [creation] How to create a game that the server does not have yet.
 * @property {Access} [movedTo] All that is left under a temporary id, once the game is created.
 * @property {string} [beganAs] That temporary id.
 * @property {Access} [rematch] The rematch that was started here.
 * @property {Write[]} [made] The latest entries sent from here, for undoing with no signal.
 * @property {Record<number, number>[]} [renumberings] Each time that unsent hands took other
 *   numbers, the new number of each by its old one.
 */

/** Keeps JSON in an app's storage. Where that is blocked or full, it keeps it in memory. */
export class Store {
  #storage;
  /** @type {Map<string, string>} What storage lacks. The text "null" hides what it still holds. */
  #unsaved = new Map();
  #isInMemory = false;

  /** @param {TextStorage} [storage] */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @template Value
   * @param {string} name
   * @param {Value} otherwise
   * @returns {Value}
   */
  recall(name, otherwise) {
    try {
      return JSON.parse(this.text(name) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /**
   * Returns a value as it is stored, which is cheaper to compare than to parse.
   * @param {string} name
   */
  text(name) {
    try {
      return this.#unsaved.get(name) ?? this.#storage?.getItem(PREFIX + name) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  remember(name, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(name, text);
    if (this.#isInMemory) return;
    try {
      this.#storage?.setItem(PREFIX + name, text);
      // Not every storage throws when it fails, and one that answers with promises cannot be read.
      if (this.#storage?.getItem(PREFIX + name) === text) this.#unsaved.delete(name);
    } catch {
      // It stays in memory, and `isSaved` says so.
    }
  }

  /** @param {string} name */
  forget(name) {
    this.#unsaved.set(name, "null");
    if (this.#isInMemory) return;
    try {
      this.#storage?.removeItem(PREFIX + name);
      this.#unsaved.delete(name);
    } catch {
      // It stays hidden, or a queue that has been sent would be sent again without end.
    }
  }

  /**
   * Makes changes that last only until the app ends, and leaves the storage as it is.
   * @param {() => void} change
   */
  inMemory(change) {
    this.#isInMemory = true;
    try {
      change();
    } finally {
      this.#isInMemory = false;
    }
  }

  /**
   * Whether the value would outlast the app.
   * @param {string} name
   */
  isSaved(name) {
    return !this.#unsaved.has(name);
  }
}

/** @param {Pick<Access, "id" | "role">} access */
const queueName = ({ id, role }) => `outbox.${id}.${role}`;

/** The games that have been opened here. The oldest are forgotten, unless they have unsent work. */
export class SavedGames {
  #store;
  /** @type {Map<string, {text: string, value: unknown}>} The last game and the last queue read. */
  #parsed = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * @param {string} id
   * @returns {SavedGame}
   */
  get(id) {
    return this.#read(`game.${id}`, { tokens: {} });
  }

  /**
   * Replaces some parts of what is kept of a game.
   * @param {string} id
   * @param {object} parts
   */
  save(id, parts) {
    this.#store.remember(`game.${id}`, { ...this.get(id), ...parts });
  }

  /**
   * Keeps a game's document and a token for it, and puts the game first in the list.
   * @param {Access} access
   * @param {Game} game
   */
  noteVisit({ id, role, token }, game) {
    this.save(id, { game, tokens: { ...this.get(id).tokens, [role]: token } });
    if (this.#ids[0] === id) return;
    const ids = [id, ...this.#ids.filter((other) => other !== id)];
    // What is kept for undoing is larger than the game, and a phone's storage is small.
    if (ids[UNDOABLE_GAMES]) this.save(ids[UNDOABLE_GAMES], { made: undefined });
    this.#store.remember("games", ids);
    for (const old of ids.slice(MAX_GAMES)) if (!this.#isNeeded(old)) this.forget(old);
  }

  /**
   * Forgets a game here, with its tokens and any entries not yet sent.
   * @param {string} id
   */
  forget(id) {
    const { tokens, beganAs } = this.get(id);
    for (const role in tokens) this.#store.forget(queueName({ id, role }));
    if (beganAs) this.#store.forget(`game.${beganAs}`);
    this.#store.forget(`game.${id}`);
    this.#store.remember(
      "games",
      this.#ids.filter((other) => other !== id),
    );
  }

  /**
   * Lists the games, latest first, each with the token that can do the most.
   * @returns {{game: Game, access: Access}[]}
   */
  list() {
    return this.#ids.flatMap((id) => {
      const { game, tokens } = this.get(id);
      const role = strongestRole(tokens);
      return game && role ? [{ game, access: { id, role, token: tokens[role] } }] : [];
    });
  }

  /**
   * Lists each of a game's tokens that has something to send, with how many entries. A game that is
   * still to be created may have none.
   * @param {string} id
   */
  backlogOf(id) {
    const { tokens, creation } = this.get(id);
    return Object.entries(tokens)
      .map(([role, token]) => ({ id, role, token }))
      .map((access) => ({ access, unsent: this.queue(access).length }))
      .filter(({ unsent }) => unsent || creation);
  }

  /**
   * @param {Access} access
   * @returns {Write[]}
   */
  queue(access) {
    return [...this.#read(queueName(access), [])];
  }

  /**
   * @param {Access} access
   * @param {Write[]} writes
   */
  saveQueue(access, writes) {
    if (writes.length) this.#store.remember(queueName(access), writes);
    else this.#store.forget(queueName(access));
  }

  /**
   * Whether all that is still to be sent would outlast the app.
   * @param {Access} access
   */
  isSaved(access) {
    return this.#store.isSaved(queueName(access)) && this.#store.isSaved(`game.${access.id}`);
  }

  /**
   * Moves all that is kept under a temporary id to the game's real one. The old copy goes last,
   * and stays in a storage that has no room for the new one, so a restart only repeats the move.
   * @param {Access} from
   * @param {Access} to
   * @param {Game} game
   */
  move(from, to, game) {
    const { tokens: _tokens, creation: _creation, ...kept } = this.get(from.id);
    const known = this.queue(to);
    const moved = this.queue(from).filter(({ key }) => !known.some((other) => other.key === key));
    this.saveQueue(to, [...known, ...moved]);
    this.save(to.id, { ...kept, game, beganAs: from.id });
    this.noteVisit(to, game);
    const leave = () => {
      this.forget(from.id);
      this.save(from.id, { movedTo: to });
    };
    if (this.isSaved(to) && this.#store.isSaved("games")) leave();
    else this.#store.inMemory(leave);
  }

  /**
   * Recalls a game or a queue, and parses it only if its text has changed. Drawing a page reads
   * both many times, and a long night makes them large.
   * @template Value
   * @param {string} name
   * @param {Value} otherwise
   * @returns {Value}
   */
  #read(name, otherwise) {
    const [kind, text] = [name.split(".")[0], this.#store.text(name)];
    if (!text) return otherwise;
    if (this.#parsed.get(kind)?.text !== text) {
      this.#parsed.set(kind, { text, value: this.#store.recall(name, otherwise) });
    }
    return /** @type {Value} */ (this.#parsed.get(kind)?.value);
  }

  /** @returns {string[]} */
  get #ids() {
    return this.#store.recall("games", []);
  }

  /**
   * Whether a game, or a rematch that must be created from it, has something to send.
   * @param {string} id
   */
  #isNeeded(id) {
    const { rematch } = this.get(id);
    return this.backlogOf(id).length > 0 || Boolean(rematch && this.get(rematch.id).creation);
  }
}

/**
 * Picks the role that can do the most, of those that have a token.
 * @param {Record<string, string | undefined>} tokens
 */
export function strongestRole(tokens) {
  const seats = Object.keys(tokens).filter((role) => /^seat\d$/.test(role));
  return ["score", ...seats.sort(), "watch"].find((role) => tokens[role]);
}

/**
 * Returns the number that a hand has now, given the one that it had after so many renumberings.
 * @type {(saved: SavedGame, number: number, after?: number) => number}
 */
export const numberSince = ({ renumberings = [] }, number, after = Infinity) =>
  renumberings.slice(after).reduce((/** @type {number} */ now, moves) => moves[now] ?? now, number);
