// Entries left behind by someone who closed the pad before the signal came back.

import { h, render } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { gameLink } from "./access.js";
import { recentGames, unsentIn } from "./recent.js";
import { Session } from "./session.js";

const waiting = () => recentGames().filter(({ game }) => unsentIn(game.id));

/** For pages other than the pad: sends them, and says so above the page until they have gone. */
export function sendBacklog(onChange) {
  const banner = h("div.signal", { role: "status" });
  const sessions = new Map();
  const draw = () => (render(banner, waiting().map(reminder)), onChange?.());
  document.body.prepend(banner);
  addEventListener("pageshow", () => {
    for (const { access } of waiting()) {
      const link = gameLink("/pad", access);
      if (!sessions.has(link)) sessions.set(link, new Session(access, draw));
      sessions.get(link).outbox.flush();
    }
    draw();
  });
}

function reminder({ game, access }) {
  const meeting = game.sides.map(({ name }) => name).join(" v ");
  const unsent = count(unsentIn(game.id), "entry", "entries");
  return h("p", `${unsent} not yet sent: `, h("a", { href: gameLink("/pad", access) }, meeting));
}
