// For a page that is left on a TV or a laptop.

/** Keeps the screen on while the page is in view, where the browser allows that. */
export function stayAwake() {
  const request = () => navigator.wakeLock?.request().catch(() => {});
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", request);
  request();
}
