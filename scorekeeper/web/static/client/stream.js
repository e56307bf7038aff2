// Follows Server-Sent Events with fetch, because EventSource would put the token in the address.

import { failureOf, isDeadLink } from "./http.js";

// The server sends a comment well within this, so a connection that is silent longer is dead.
const SILENCE_MS = 45_000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

/**
 * @template Data
 * @typedef {object} StreamHandlers
 * @property {(data: Data) => unknown} onData Gets each event's JSON.
 * @property {(live: boolean) => unknown} onLive Called after each event, and each failure.
 * @property {() => unknown} onDeadLink The token was refused, and the stream has stopped.
 */

/**
 * A stream that connects again by itself. It starts with `connect`.
 * @template Data
 */
export class Stream {
  #open;
  #handlers;
  #delay = FIRST_RETRY_MS;
  /** @type {AbortController | undefined} */
  #abort;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string | (() => string)} url A function is asked again for each connection.
   * @param {string} token
   * @param {StreamHandlers<Data>} handlers
   * @param {typeof fetch} [send]
   */
  constructor(url, token, handlers, send = fetch) {
    const headers = { Authorization: `Bearer ${token}` };
    this.#open = (/** @type {AbortSignal} */ signal) =>
      send(typeof url === "string" ? url : url(), { headers, signal });
    this.#handlers = handlers;
  }

  /** Connects now, in place of any connection that is open. */
  async connect() {
    this.close();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.#connectIn(SILENCE_MS);
    const failure = await this.#listen(signal).catch((error) => error);
    if (signal.aborted) return;
    if (isDeadLink(failure)) {
      this.close();
      this.#handlers.onDeadLink();
      return;
    }
    this.#connectIn(this.#delay * (0.5 + Math.random()));
    this.#delay = Math.min(2 * this.#delay, LAST_RETRY_MS);
    this.#handlers.onLive(false);
  }

  close() {
    this.#abort?.abort();
    clearTimeout(this.#timer);
  }

  /** @param {number} ms */
  #connectIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), ms);
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    const response = await this.#open(signal);
    if (!response.ok || !response.body) throw await failureOf(response);
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unread = "";
    for (;;) {
      const { done, value } = await reader.read();
      if (done || signal.aborted) return;
      this.#connectIn(SILENCE_MS);
      const lines = (unread + decoder.decode(value, { stream: true })).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data:")) this.#deliver(JSON.parse(line.slice("data:".length)));
      }
    }
  }

  /**
   * Calls the handlers apart from the reading, so that a fault in one is not taken for a lost
   * connection.
   * @param {Data} data
   */
  #deliver(data) {
    this.#delay = FIRST_RETRY_MS;
    queueMicrotask(() => {
      this.#handlers.onData(data);
      this.#handlers.onLive(true);
    });
  }
}
