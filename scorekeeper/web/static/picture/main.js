// The picture of a finished game. It is a page of its own, so that the pad need not load it.

/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */

import { accessFrom, gameLink } from "../game/access.js";
import { sideNames } from "../game/names.js";
import { totalsText, winnerText } from "../game/phrases.js";
import { client } from "../game/session.js";
import { h, page, render } from "../shared/dom.js";
import {
  DEAD_LINK,
  masthead,
  showIncompleteLink,
  showMessage,
  showUnopened,
} from "../shared/frame.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { gamePicture } from "./game.js";
import { pictureWithButtons } from "./sharing.js";

let drawn = "";

restartOnNewLink();
const access = accessFrom(fragment());
if (access) {
  const session = client.open(access);
  // It stays with this game, though the table may have gone on to a rematch.
  session.watch(() => draw(session));
} else showIncompleteLink();

/** @param {Session} session */
async function draw(session) {
  if (session.isDead) return showMessage(DEAD_LINK, "Ask for a new one.");
  if (!session.isReady) return session.live === false && showUnopened("game");
  const { game } = session;
  const state = JSON.stringify(game);
  if (state === drawn) return;
  drawn = state;
  /** @type {Child} */
  let content = h("p.notice", "There is a picture once the game has a winner.");
  if (game.outcome) {
    const canvas = gamePicture(game, game.outcome.winner);
    const description = `${winnerText(game)}: ${totalsText(game)}`;
    content = await pictureWithButtons(canvas, sideNames(game).join(" v "), description);
  }
  if (state !== drawn) return;
  const back = h("a.button", { href: gameLink("/pad", session.access) }, "Back to the game");
  const title = h("h1.unseen", "Picture of the game");
  render(page, masthead(), h("main.column.stack", { "data-key": state }, title, content, back));
}
