// The links to this game that its holder may hand on.

import { gameLink } from "../game/access.js";
import { nameOf } from "../client/table.js";
import { keyKeeper } from "../shared/api.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { shareCards } from "../shared/share.js";

const RENEWING =
  "Every link to this game stops working, on every other device. This page gets a new one.";

export async function openSharing(session) {
  const links = await linksOf(session);
  const board = links.find(({ path }) => path === "/board");
  openDialog("Share this game", (close) => [
    shareCards(links),
    h(
      "div.menu",
      board && h("a.button", { href: board.link, target: "_blank" }, "Open the scoreboard here"),
      session.mayScore &&
        h("button", { onclick: () => (close(), renew(session)) }, "Renew all links"),
    ),
  ]);
}

async function linksOf(session) {
  const { id, role, token } = session.access;
  const own = session.mayScore ? await session.request("GET", "/tokens") : { [role]: token };
  const entry = (path, as, secret, label, hint) =>
    secret && { path, label, hint, link: gameLink(path, { id, role: as, token: secret }) };
  const seat = ({ seat }) => {
    const name = nameOf(session.recorded, seat);
    const hint = `For ${name} alone: it enters that seat's bids and cards, and shows them.`;
    return entry(
      "/pad",
      `seat${seat}`,
      own.seats?.[seat] ?? own[`seat${seat}`],
      `${name}'s seat`,
      hint,
    );
  };
  return [
    entry("/pad", "watch", own.watch, "Watching", "Follows the game live, and can change nothing."),
    entry("/board", "watch", own.watch, "The scoreboard", "For a TV. It can change nothing."),
    entry("/pad", "score", own.score, "Scoring", "Whoever has it can change or erase the game."),
    ...session.recorded.players.map(seat),
  ].filter(Boolean);
}

function renew(session) {
  const keyFor = keyKeeper();
  confirmThen("Renew all links?", RENEWING, "Renew them", async () => {
    const body = { roles: ["score", "watch", "seats"] };
    const { score } = await session.request("POST", "/tokens", { body, key: keyFor(body) });
    location.replace(gameLink("/pad", { ...session.access, token: score }));
  });
}
