// A double tap's second half lands on whatever the first one brought up, which may be "Erase it".

import { h } from "./dom.js";

/** How long a spot stays covered once something else has come under the finger. */
const CHANGED_MS = 450;
/** How long it stays covered if it holds the same key, which may well be wanted twice. */
const SAME_KEY_MS = 250;

/** @type {{at: number, left: string, top: string} | undefined} */
let lastTap;

/**
 * Remembers a tap. A click made with the keyboard has no count, and no place.
 * @param {MouseEvent} event
 */
function noteTap({ detail, clientX, clientY, target }) {
  if (!detail || (target instanceof Element && target.matches(".tap-cover"))) return;
  lastTap = { at: performance.now(), left: `${clientX}px`, top: `${clientY}px` };
}

addEventListener("click", noteTap, { capture: true });

/** Covers the spot last tapped until a second tap would be over, for when the page changes there. */
export function absorbDoubleTap(duration = CHANGED_MS) {
  const remaining = lastTap ? lastTap.at + duration - performance.now() : 0;
  if (!lastTap || remaining <= 0) return;
  // Without a listener of its own, a phone would move the tap to the nearest button.
  const cover = h("div.tap-cover", { onclick: () => {} });
  Object.assign(cover.style, { left: lastTap.left, top: lastTap.top });
  // All that is outside the top dialog is inert.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(cover);
  setTimeout(() => cover.remove(), remaining);
}

/**
 * Builds the listener of a key that stays where it is while the question moves on. A finger that
 * bounces on it answers once, and a second tap that is meant answers again.
 * @param {() => unknown} press
 */
export function oncePerTap(press) {
  return () => {
    press();
    absorbDoubleTap(SAME_KEY_MS);
  };
}
