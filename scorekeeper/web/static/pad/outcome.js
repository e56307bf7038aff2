// The end of a game.

import { gameLink } from "../game/access.js";
import { endingText, winnerText } from "../game/phrases.js";
import { attempt } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

export function outcomeCard(session, game) {
  const resume = () => session.change("PATCH", "", { body: { status: "in_progress" } });
  const button = (text, action) =>
    h("button.primary", { onclick: () => attempt(text, action) }, text);
  return h(
    "section.outcome.card.stack",
    icon("spade"),
    h("h2", game.outcome ? winnerText(game) : "This game was abandoned"),
    game.outcome && h("p.hint", endingText(game)),
    session.mayScore &&
      (game.outcome ? button("Rematch", () => rematch(session)) : button("Play on", resume)),
    h("a.button", { href: "/" }, "New game"),
  );
}

async function rematch(session) {
  const { id, tokens } = await session.request("POST", "/rematch");
  location.assign(gameLink("/pad", { id, role: "score", token: tokens.score }));
}
