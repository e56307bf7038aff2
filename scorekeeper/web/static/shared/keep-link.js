// Asks an organiser to keep their link outside the browser, until they have copied or sent it.

import { action } from "./actions.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { shareCard } from "./share.js";
import { recall, remember } from "./storage.js";

/** @typedef {{id: string, role: string, token: string}} LeagueAccess */

const WHY =
  "Your organiser's link is the only key to this league, and a browser can forget it after a week.";
const HOW = "Send it to yourself, or paste it into your notes. It can change or erase anything.";

/**
 * Returns the end of a token: enough to tell a renewed link from the one that was kept.
 * @param {string} token
 */
const tailOf = (token) => token.slice(-8);

/**
 * Notes that a league's link has been copied or sent.
 * @param {LeagueAccess} access
 */
export function markKept({ id, role, token }) {
  if (role === "admin") remember(`kept.${id}`, tailOf(token));
}

/**
 * Builds the reminder. There is none for other roles, or once this link has been kept.
 * @param {LeagueAccess} access
 * @param {string} link
 * @param {() => void} redraw Called when the reminder should go.
 */
export function keepLinkNotice(access, link, redraw) {
  if (access.role !== "admin" || recall(`kept.${access.id}`, "") === tailOf(access.token)) {
    return null;
  }
  function onKept() {
    markKept(access);
    redraw();
  }
  const open = () =>
    openDialog("Keep your link", () => shareCard("Organising", link, HOW, { onKept }));
  return h("div.notice.keep-link", h("p", WHY), action("Keep my link", open));
}
