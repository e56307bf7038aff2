// Keeps a page drawn from the server, one read at a time.

// A busy night changes many times a second, and every phone in the room is watching.
const BREATH_MS = 1000;

/** `now` answers once a `draw` that began after the call has ended. `soon` is for the stream. */
export function refresher(draw) {
  let running = Promise.resolve();
  let queued, timer;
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
    timer ??= setTimeout(now, lastEnd + BREATH_MS - performance.now());
  }

  return { now, soon };
}
