// Games and entries left behind by someone who closed the pad before the signal came back.

/** @import { Session } from "../client/session.js" */

import { h, render } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { gameLink } from "./access.js";
import { backlogOf, recentGames } from "./recent.js";
import { client } from "./session.js";

/** @type {Set<Session>} */
const sessions = new Set();

/**
 * Sends the waiting games and entries, and says so above the page until they have gone. The pad
 * does this by itself.
 * @param {() => void} [onChange]
 */
export function sendBacklog(onChange) {
  const banner = h("div.signal", { role: "status" });
  function draw() {
    const dead = [...sessions].filter(({ isDead }) => isDead).map(({ access }) => access.token);
    const hopeful = waiting().filter(({ access }) => !dead.includes(access.token));
    render(banner, hopeful.map(reminder));
    onChange?.();
  }
  function send() {
    for (const session of client.backlog()) {
      if (!sessions.has(session)) session.onChange(draw);
      sessions.add(session);
      session.flush();
    }
    draw();
  }
  document.body.prepend(banner);
  addEventListener("pageshow", send);
  // A pad in another tab may be the one that sends them.
  addEventListener("storage", () => banner.firstChild && draw());
}

function waiting() {
  return recentGames().flatMap(({ game }) => backlogOf(game.id).map((each) => ({ ...each, game })));
}

/** @param {ReturnType<typeof waiting>[number]} backlog */
function reminder({ game, access, unsent }) {
  const names = game.sides.map(({ name }) => name).join(" v ");
  const what = unsent ? count(unsent, "entry", "entries") : "A new game";
  return h("p", `${what} not yet sent: `, h("a", { href: gameLink("/pad", access) }, names));
}
