// The games that this browser has opened, as they stand now.

/** @import { Game } from "../client/openapi.js" */
/** @import { Access } from "../client/store.js" */

import { isTemporary } from "../client/creation.js";
import { gameLink } from "../game/access.js";
import { sendBacklog } from "../game/backlog.js";
import { sideName, sideNames } from "../game/names.js";
import { titleText, winnerText } from "../game/phrases.js";
import { forgetGame, recentGames, savedGame, saveGame, unsentIn } from "../game/recent.js";
import { confirmThen } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { DEAD_LINK } from "../shared/frame.js";
import { iconButton } from "../shared/icons.js";
import { count, day, points } from "../shared/words.js";
import { checkLinks, linksFrom } from "./links.js";

/** @typedef {{game: Game, access: Access, isDead?: boolean}} Listed */

const SHOWN_AT_FIRST = 2;
const FORGETTING =
  "The game stays on the server, but this browser loses its link, and any entries not yet sent.";

/** Builds the list. A game is read again from the server when it comes into view. */
export function recentList() {
  const section = h("section.card.recent");
  /** @type {Map<string, Partial<Listed>>} */
  const checked = new Map();
  function draw() {
    const rows = recentGames().map((saved) =>
      row({ ...saved, ...checked.get(saved.access.id) }, draw),
    );
    const older = rows.splice(SHOWN_AT_FIRST);
    const title = h("summary", count(older.length, "older game"));
    const fold = h("details.fold", { ontoggle: refresh }, title, h("ul", older));
    section.hidden = !rows.length;
    render(section, h("h2", "Recent games"), h("ul", rows), older.length > 0 && fold);
  }
  async function refresh() {
    if (document.hidden) return;
    const shown = section.querySelector("details[open]") ? undefined : SHOWN_AT_FIRST;
    for (const { access } of recentGames().slice(0, shown)) {
      checked.set(access.id, await presentState(access));
      draw();
    }
  }
  draw();
  sendBacklog(draw);
  refresh();
  document.addEventListener("visibilitychange", refresh);
  return section;
}

/**
 * Lists every link to a game that this browser has, the strongest first.
 * @param {Access} access
 */
export const gameLinks = (access) => linksFrom(access, savedGame(access.id).tokens);

/**
 * Saves the game as the server has it now, and returns which of its links works.
 * @param {Access} access
 * @returns {Promise<Partial<Listed>>}
 */
async function presentState(access) {
  if (isTemporary(access.id)) return {};
  const answer = await checkLinks("games", gameLinks(access));
  if (answer.state !== "live") return { isDead: answer.state === "dead" };
  const game = /** @type {Game} */ (answer.found);
  // The game may have been forgotten meanwhile, or a pad in another tab may be ahead.
  const saved = savedGame(access.id).game;
  if (saved && saved.version < game.version) saveGame(access.id, { game });
  return { access: answer.access };
}

/** @type {(listed: Listed, redraw: () => void) => HTMLElement} */
function row({ game, access, isDead }, redraw) {
  const sides = game.sides.map(({ side, total }) =>
    h(`span.line.side-${side}`, h("bdi.clip", sideName(game, side)), h("strong", points(total))),
  );
  const unsent = unsentIn(access.id);
  const progress = game.outcome ? winnerText(game) : titleText(game);
  const state = [day(game.played_at), isDead ? DEAD_LINK : progress];
  if (unsent) state.push(`${unsent} not yet sent`);
  else if (isTemporary(access.id)) state.push("Not yet sent");
  const forget = () =>
    confirmThen("Forget this game?", FORGETTING, "Forget it", () => {
      forgetGame(access.id);
      redraw();
    });
  return h(
    "li",
    { "data-key": access.id },
    h(
      "a",
      { href: gameLink("/pad", access) },
      sides,
      h("span.hint", { class: isDead && "loss" }, state.join(" · ")),
    ),
    iconButton("close", `Forget ${sideNames(game).join(" against ")}`, forget),
  );
}
