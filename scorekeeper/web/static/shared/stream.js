// Follows a stream for as long as the page is in sight.

/** @import { StreamHandlers } from "../client/stream.js" */

import { Stream } from "../client/stream.js";

/**
 * Follows a stream while the page is in sight. A hidden tab lets go of its stream, because a
 * browser has only six connections to a server.
 * @template Data
 * @param {string} path
 * @param {string} token
 * @param {StreamHandlers<Data>} handlers
 */
export function follow(path, token, handlers) {
  const stream = new Stream(path, token, handlers);
  const connect = () => (document.hidden ? stream.close() : stream.connect());
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => handlers.onLive(false));
  connect();
}
