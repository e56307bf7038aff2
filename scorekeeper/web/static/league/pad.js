// From a league's page to the score pad.

import { gameLink } from "../game/access.js";
import { saveGame } from "../game/recent.js";

/** `from` is {href, label, once}: where the pad leads back to, and whether there is no rematch. */
export function openOnPad(access, from) {
  saveGame(access.id, { from });
  location.assign(gameLink("/pad", access));
}

/** A league's tokens open its games, each with its own rights. */
export function openLeagueGame(league, id, once) {
  const access = { id, role: league.mayScore ? "score" : "watch", token: league.access.token };
  openOnPad(access, { href: location.href, label: "Back to the league", once });
}
