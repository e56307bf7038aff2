// Follows Server-Sent Events with fetch, because EventSource would put the token in the address.

import { failureOf, isDeadLink } from "./api.js";

// The server sends a comment well within this; a connection that is silent longer is dead.
const SILENCE_MS = 45_000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

/**
 * Calls `onData` with each event's JSON and `onLive` as the connection comes and goes, until the
 * token is refused (`onDeadLink`). A hidden tab lets go: a browser has six connections to a server.
 */
export function follow(path, token, { onData, onLive, onDeadLink }) {
  let abort, timer;
  let delay = FIRST_RETRY_MS;

  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  async function connect() {
    abort?.abort();
    clearTimeout(timer);
    if (document.hidden) return;
    const { signal } = (abort = new AbortController());
    reconnectIn(SILENCE_MS);
    try {
      const response = await fetch(path, { headers: { Authorization: `Bearer ${token}` }, signal });
      if (response.ok) await read(response.body.getReader());
      else if (isDeadLink(await failureOf(response))) return giveUp();
      else if (signal.aborted) return;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
    }
    onLive(false);
    reconnectIn(delay * (0.5 + Math.random()));
    delay = Math.min(2 * delay, LAST_RETRY_MS);
  }

  function giveUp() {
    clearTimeout(timer);
    onDeadLink();
  }

  async function read(reader) {
    const decoder = new TextDecoder();
    let unread = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      reconnectIn(SILENCE_MS);
      const lines = (unread + decoder.decode(chunk.value, { stream: true })).split("\n");
      unread = lines.pop();
      for (const line of lines.filter((line) => line.startsWith("data:"))) {
        delay = FIRST_RETRY_MS;
        // Apart from this loop, so that a fault in a handler is not taken for a lost connection.
        const data = JSON.parse(line.slice("data:".length));
        queueMicrotask(() => (onData(data), onLive(true)));
      }
    }
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => onLive(false));
  connect();
}
