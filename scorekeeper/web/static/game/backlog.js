// Entries left behind by someone who closed the pad before the signal came back.

import { h, render } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { gameLink } from "./access.js";
import { backlogOf, recentGames } from "./recent.js";
import { Session } from "./session.js";

const sessions = new Map();

/** For pages other than the pad: sends them, and says so above the page until they have gone. */
export function sendBacklog(onChange) {
  const banner = h("div.signal", { role: "status" });
  function draw() {
    const hopeful = waiting().filter(({ link }) => !sessions.get(link)?.isDead);
    render(banner, hopeful.map(reminder));
    onChange?.();
  }
  function send() {
    for (const { link, access } of waiting()) {
      if (!sessions.has(link)) sessions.set(link, new Session(access, draw));
      sessions.get(link).outbox.flush();
    }
    draw();
  }
  document.body.prepend(banner);
  addEventListener("pageshow", send);
  // A pad in another tab may be the one that sends them.
  addEventListener("storage", () => banner.firstChild && draw());
}

function waiting() {
  return recentGames().flatMap(({ game }) =>
    backlogOf(game.id).map((each) => ({ ...each, game, link: gameLink("/pad", each.access) })),
  );
}

function reminder({ game, link, unsent }) {
  const pad = h("a", { href: link }, game.sides.map(({ name }) => name).join(" v "));
  return h("p", `${count(unsent, "entry", "entries")} not yet sent: `, pad);
}
