import { recentLeagues } from "../league/access.js";
import { h, page, render } from "../shared/dom.js";
import { masthead } from "../shared/frame.js";
import { leaguesCard } from "./leagues.js";
import { newGame } from "./new-game.js";
import { recentList } from "./recent-list.js";

// Whoever has a league has most likely come for it.
const starts = recentLeagues().length ? [leaguesCard(), newGame()] : [newGame(), leaguesCard()];

render(
  page,
  masthead(h("h1", "A score pad for Spades")),
  h("main.column.stack", recentList(), starts),
  h("footer.column", h("a", { href: "/docs" }, "API reference")),
);
