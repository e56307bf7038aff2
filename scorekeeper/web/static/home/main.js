import { h, page, render } from "../shared/dom.js";
import { masthead } from "../shared/frame.js";
import { newGame } from "./new-game.js";
import { recentList } from "./recent-list.js";

render(
  page,
  masthead(h("h1", "A score pad for Spades")),
  h("main.column.stack", recentList(), newGame()),
  h("footer.column", h("a", { href: "/docs" }, "API reference")),
);
