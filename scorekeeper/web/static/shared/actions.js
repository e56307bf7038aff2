// Buttons and menus whose work has no form of its own.

/** @import { Attributes, Child } from "./dom.js" */

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { isRefusal, refusalText } from "./faults.js";

/** @typedef {() => unknown} Work */

/**
 * A menu's entry: its words and its work. Anything false is left out.
 * @typedef {readonly [Child, Work] | false | null | undefined | 0 | ""} MenuItem
 */

const busy = new WeakSet();

/**
 * Does some work. If it is refused, a dialog with this title says why.
 * @param {string} title
 * @param {Work} run
 */
export async function attempt(title, run) {
  try {
    await run();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    openDialog(title, () => h("p.fault", { role: "alert" }, refusalText(error)));
  }
}

/**
 * Builds a button's listener, which makes one attempt at a time.
 * @param {Work} run
 * @returns {(event: Event) => Promise<void>}
 */
export function acting(run) {
  return async (event) => {
    const button = /** @type {Element} */ (event.currentTarget);
    if (busy.has(button)) return;
    busy.add(button);
    const title = button.getAttribute("aria-label") ?? button.textContent ?? "";
    await attempt(title, run).finally(() => busy.delete(button));
  };
}

/**
 * Builds a button that attempts some work.
 * @param {Child} content
 * @param {Work} run
 * @param {string} [selector]
 * @param {Attributes} [attributes]
 */
export function action(content, run, selector = "button", attributes = {}) {
  return h(selector, { type: "button", onclick: acting(run), ...attributes }, content);
}

/**
 * Builds a menu for a dialog: each item will `close` it, and then act.
 * @param {readonly MenuItem[]} items
 * @param {() => void} close
 */
export function menu(items, close) {
  /** @param {readonly [Child, Work]} item */
  const button = ([text, run]) =>
    action(text, () => {
      close();
      return run();
    });
  return h(
    "div.menu",
    items.map((item) => (item ? button(item) : null)),
  );
}

/**
 * Opens a menu in a dialog.
 * @param {string} title
 * @param {readonly MenuItem[]} items
 * @param {...Child} intro Stands above the items.
 */
export function openMenu(title, items, ...intro) {
  openDialog(title, (close) => [intro, menu(items, close)]);
}
