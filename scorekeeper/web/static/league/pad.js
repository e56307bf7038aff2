// From a league's page to the score pad.

/** @import { League } from "./session.js" */

import { gameLink } from "../game/access.js";
import { saveGame } from "../game/recent.js";

/**
 * Opens a game on the score pad.
 * @param {{id: string, role: "score" | "watch", token: string}} access
 * @param {{href: string, label: string, once?: boolean}} from Where the pad leads back to. With
 *   `once`, the game has no rematch.
 */
export function openOnPad(access, from) {
  saveGame(access.id, { from });
  location.assign(gameLink("/pad", access));
}

/**
 * Opens one of the league's games with the league's own token.
 * @param {League} league
 * @param {string} id
 * @param {boolean} once Whether it is a fixture's game, which has no rematch.
 */
export function openLeagueGame(league, id, once, mayChange = league.mayScore) {
  const from = { href: location.href, label: "Back to the league", once };
  openOnPad({ id, role: mayChange ? "score" : "watch", token: league.access.token }, from);
}
