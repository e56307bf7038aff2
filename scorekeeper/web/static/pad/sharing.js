// The links and short codes to this game that its holder may hand on.

/** @import { GameTokens } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { SharedLink } from "../shared/share.js" */

import { nameOf } from "../client/table.js";
import { gameLink } from "../game/access.js";
import { menu } from "../shared/actions.js";
import { keyKeeper, NoSignal } from "../shared/api.js";
import { confirmThen, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { shareCards } from "../shared/share.js";

const RENEWING =
  "Every link and code to this game stops working, on every other device. " +
  "This page gets a new link.";
const NOT_CREATED = "Sharing needs a signal: this game gets its links once the server has it.";
const SCOREBOARD = "The scoreboard";

/** @param {Session} session */
export async function openSharing(session) {
  if (!session.isCreated) throw new NoSignal(NOT_CREATED);
  const links = await linksOf(session);
  const board = links.find(({ label }) => label === SCOREBOARD);
  openDialog("Share this game", (close) => {
    const more = menu([session.mayScore && ["Renew all links", () => renew(session)]], close);
    if (board) {
      const here = { href: board.link, target: "_blank" };
      more.prepend(h("a.button", here, "Open the scoreboard here"));
    }
    return [shareCards(links), more];
  });
}

/**
 * Lists the links that the page's holder has: all of them for a scorer, and otherwise their own.
 * @param {Session} session
 * @returns {Promise<SharedLink[]>}
 */
async function linksOf(session) {
  const { id, role, token } = session.access;
  const { seats = [], ...tokens } = /** @type {Partial<GameTokens>} */ (
    session.mayScore ? await session.request("GET", "/tokens") : { [role]: token }
  );
  if (session.seat !== undefined) seats[session.seat] = token;

  /**
   * @param {string} page
   * @param {{role: string, seat?: number}} body
   * @param {string | undefined} secret
   * @param {string} label
   * @param {string} hint
   */
  function entry(page, body, secret, label, hint) {
    if (!secret) return [];
    const link = gameLink(page, { id, role: `${body.role}${body.seat ?? ""}`, token: secret });
    return [{ label, hint, link, code: { path: session.path, token, body } }];
  }

  const [watch, score] = [{ role: "watch" }, { role: "score" }];
  const tv = `For a TV, which can also take a short code at ${location.host}/board.`;
  return [
    entry("/pad", watch, tokens.watch, "Watching", "Follows the game, and can change nothing."),
    entry("/board", watch, tokens.watch, SCOREBOARD, tv),
    entry("/pad", score, tokens.score, "Scoring", "Whoever has it can change or erase the game."),
    ...seats.map((secret, seat) => {
      const name = nameOf(session.recorded, seat);
      const hint = `For ${name} alone: it enters that seat's bids and cards, and shows them.`;
      return entry("/pad", { role: "seat", seat }, secret, `${name}'s seat`, hint);
    }),
  ].flat(2);
}

/** @param {Session} session */
function renew(session) {
  const keyFor = keyKeeper();
  confirmThen("Renew all links?", RENEWING, "Renew them", async () => {
    const body = { roles: ["score", "watch", "seats"] };
    const { score } = /** @type {GameTokens} */ (
      await session.request("POST", "/tokens", { body, key: keyFor(body) })
    );
    // A league's or a table's token is not the game's own, and still opens it.
    if (!session.access.token.startsWith("score_")) return;
    location.replace(gameLink("/pad", { ...session.access, token: score }));
  });
}
