// What stands around a page's own content.

/** @import { Child } from "./dom.js" */

import { h, page, render } from "./dom.js";
import { icon } from "./icons.js";

export const DEAD_LINK = "This link no longer works";

/** @param {...Child} children */
export function masthead(...children) {
  const brand = h("a.brand", { href: "/" }, icon("spade"), "scorekeeper");
  return h("header.masthead.felt", h("div.column", brand, children));
}

/**
 * Fills the page with one message, when there is nothing else to show.
 * @param {string} title
 * @param {Child} text
 */
export function showMessage(title, text) {
  const home = h("a.button", { href: "/" }, "Go to the start");
  const message = h("section.card.stack", h("h1", title), h("p", text), home);
  render(page, masthead(), h("main.column.stack", message));
}

export function showIncompleteLink() {
  showMessage("This link is incomplete", "Scan it or ask for it again, and copy all of it.");
}

/**
 * Says why a page has nothing to show yet, while it keeps trying.
 * @param {string} what
 * @param {{status?: number, detail?: string} | null} [error]
 */
export function showUnopened(what, error) {
  if (error?.status) showMessage(`The ${what} cannot be opened`, error.detail);
  else showMessage("No signal", `The ${what} will open when there is one.`);
}
