import { gameLink } from "../game/access.js";
import { sendBacklog } from "../game/backlog.js";
import { titleText } from "../game/phrases.js";
import { forgetGame, recentGames, unsentIn } from "../game/recent.js";
import { confirmThen } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import { count, day, points } from "../shared/words.js";

const SHOWN_AT_FIRST = 2;
const FORGETTING =
  "The game stays on the server, but this browser loses its link, and any entries not yet sent.";

export function recentList() {
  const section = h("section.card.recent");
  function draw() {
    const rows = recentGames().map((recent) => row(recent, draw));
    const older = rows.splice(SHOWN_AT_FIRST);
    const fold = h("details.fold", h("summary", count(older.length, "older game")), h("ul", older));
    section.hidden = !rows.length;
    render(section, h("h2", "Recent games"), h("ul", rows), older.length > 0 && fold);
  }
  draw();
  sendBacklog(draw);
  return section;
}

function row({ game, access }, redraw) {
  const side = ({ side, name, total }) =>
    h(`span.line.side-${side}`, h("bdi.clip", name), h("strong", points(total)));
  const unsent = unsentIn(game.id);
  const state = [day(game.played_at), titleText(game), unsent && `${unsent} not yet sent`];
  const forget = () =>
    confirmThen(
      "Forget this game?",
      FORGETTING,
      "Forget it",
      () => (forgetGame(game.id), redraw()),
    );
  return h(
    "li",
    h(
      "a",
      { href: gameLink("/pad", access) },
      game.sides.map(side),
      h("span.hint", state.filter(Boolean).join(" · ")),
    ),
    iconButton("close", `Forget ${game.sides.map(({ name }) => name).join(" against ")}`, forget),
  );
}
