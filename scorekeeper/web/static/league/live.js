// Keeps a page drawn from the server, one read at a time.

// A busy night changes many times a second, and every phone in the room is watching.
const MIN_GAP_MS = 1000;

export const OUT_OF_DATE = "No signal. This may be out of date.";

/**
 * Queues calls of `draw`, so that they never overlap. `now()` resolves once a draw that began after
 * the call has ended. `soon()` waits for a gap since the last draw, and suits a stream's events.
 * @param {() => Promise<unknown>} draw
 */
export function refresher(draw) {
  let running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  let queued;
  /** @type {number | undefined} */
  let timer;
  let lastEnd = -Infinity;

  function now() {
    clearTimeout(timer);
    timer = undefined;
    queued ??= running.then(async () => {
      queued = undefined;
      await draw();
      lastEnd = performance.now();
    });
    running = queued.catch(reportError);
    return running;
  }

  function soon() {
    timer ??= setTimeout(now, lastEnd + MIN_GAP_MS - performance.now());
  }

  return { now, soon };
}

/**
 * Calls `refresh` now, every so often while the page is visible, and whenever it comes back into
 * view. Returns the function that stops it.
 * @param {() => unknown} refresh
 * @param {number} everyMs
 */
export function poll(refresh, everyMs) {
  const look = () => document.hidden || refresh();
  const timer = setInterval(look, everyMs);
  document.addEventListener("visibilitychange", look);
  refresh();
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", look);
  };
}
