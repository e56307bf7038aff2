// A double tap's second half lands on whatever the first one brought up, which may be "Erase it".

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 400;
/** @type {{at: number, left: string, top: string} | undefined} */
let lastTap;

/**
 * Remembers a tap. A click made with the keyboard has no count, and no place.
 * @param {MouseEvent} event
 */
function noteTap({ detail, clientX, clientY }) {
  if (detail) lastTap = { at: performance.now(), left: `${clientX}px`, top: `${clientY}px` };
}

addEventListener("click", noteTap, { capture: true });

/** For when the page changes under a finger: covers that spot until a second tap would be over. */
export function absorbDoubleTap() {
  const remaining = lastTap ? lastTap.at + DOUBLE_TAP_MS - performance.now() : 0;
  if (!lastTap || remaining <= 0) return;
  const cover = h("div.tap-cover");
  Object.assign(cover.style, { left: lastTap.left, top: lastTap.top });
  // All that is outside the top dialog is inert.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(cover);
  setTimeout(() => cover.remove(), remaining);
}
