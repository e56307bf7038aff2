// The end of a game.

import { gameLink } from "../game/access.js";
import { endingText, winnerText } from "../game/phrases.js";
import { saveGame } from "../game/recent.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

const playOn = (session) => session.change("PATCH", "", { body: { status: "in_progress" } });

export function outcomeCard(session, game) {
  const button = (text, run) => action(text, () => run(session), "button.primary");
  // A page that opened the game may have left a way back; a fixture is played only `once`.
  const { from } = session.saved;
  const again = game.outcome
    ? !from?.once && button("Rematch", rematch)
    : button("Play on", playOn);
  return h(
    "section.outcome.card.stack",
    icon("spade"),
    h("h2", game.outcome ? winnerText(game) : "This game was abandoned"),
    game.outcome && h("p.hint", endingText(game)),
    session.mayScore && again,
    from
      ? h("a.button", { href: from.href, class: from.once && "primary" }, from.label)
      : h("a.button", { href: "/" }, "New game"),
  );
}

async function rematch(session) {
  const { id, tokens } = await session.request("POST", "/rematch");
  saveGame(id, { from: session.saved.from });
  location.assign(gameLink("/pad", { id, role: "score", token: tokens.score }));
}
