// Buttons and menus whose work has no form of its own.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const busy = new WeakSet();

/** If `run` is refused, a dialog says why. */
export async function attempt(title, run) {
  try {
    await run();
  } catch (error) {
    if (!error.detail) throw error;
    openDialog(title, () => h("p.fault", { role: "alert" }, error.detail));
  }
}

/** A button's handler, which makes one attempt at a time. */
export function acting(run) {
  return async ({ currentTarget: button }) => {
    if (busy.has(button)) return;
    busy.add(button);
    const title = button.getAttribute("aria-label") ?? button.textContent;
    await attempt(title, run).finally(() => busy.delete(button));
  };
}

export function action(content, run, selector = "button", attributes = {}) {
  return h(selector, { type: "button", onclick: acting(run), ...attributes }, content);
}

/** For a dialog: each item will `close` it, and then act. `items` are [text, function], or false. */
export function menu(items, close) {
  const item = ([text, run]) => action(text, () => (close(), run()));
  return h("div.menu", items.filter(Boolean).map(item));
}

/** `intro` stands above the items. */
export function openMenu(title, items, ...intro) {
  openDialog(title, (close) => [intro, menu(items, close)]);
}
