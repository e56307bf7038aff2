// The home page: join by a code, go back to a game or a league, or start one.

import { recentGames } from "../game/recent.js";
import { recentLeagues } from "../league/access.js";
import { action } from "../shared/actions.js";
import { h, page, render } from "../shared/dom.js";
import { masthead } from "../shared/frame.js";
import { joinForm } from "../shared/join.js";
import { fragment, restartOnNewLink } from "../shared/links.js";
import { leaguesCard } from "./leagues.js";
import { moveIn, openMoving } from "./moving.js";
import { newGame } from "./new-game.js";
import { recentList } from "./recent-list.js";

const TV = matchMedia("(min-width: 900px) and (orientation: landscape)");
const heading = () => masthead(h("h1", "A score pad for Spades"));

/** @param {string} [news] A sentence to show above everything else. */
function show(news) {
  const hasLeagues = recentLeagues().length > 0;
  // Whoever has a league has most likely come for it.
  const starts = hasLeagues ? [leaguesCard(), newGame()] : [newGame(), leaguesCard()];
  const join = joinForm((role) => (role === "watch" && TV.matches ? "/board" : "/pad"));
  const mayMove = hasLeagues || recentGames().length > 0;
  page.replaceChildren(
    heading(),
    h(
      "main.column.stack",
      news && h("p.notice", { role: "status" }, news),
      h("section.card", join),
      recentList(),
      starts,
    ),
    h(
      "footer.column",
      mayMove && action("Move to another phone", openMoving, "button.quiet"),
      h("a", { href: "/docs" }, "API reference"),
    ),
  );
}

/** @param {string} links */
async function showAfterMoving(links) {
  render(page, heading(), h("main.column", h("p.card", "Fetching your games and leagues…")));
  const { isDone, text } = await moveIn(links);
  if (isDone) history.replaceState(null, "", "/");
  show(text);
}

restartOnNewLink();
const { move } = fragment();
if (move) showAfterMoving(move);
else show();
