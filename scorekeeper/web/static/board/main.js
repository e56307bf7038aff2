// The scoreboard: one screen, to be read from across a room.

import { gameLink } from "../game/access.js";
import { bidsAsOne, entriesOf, hasBid } from "../client/bids.js";
import { bidText, endingText, sideBidText, titleText, totalsText } from "../game/phrases.js";
import { openGame } from "../game/session.js";
import { currentHand, nameOf, scoredHands, unansweredFaults } from "../client/table.js";
import { handPoints, totals, totalsChart, turnLine } from "../game/totals.js";
import { announce, h, page, render } from "../shared/dom.js";
import { isLocalOnly } from "../shared/links.js";
import { qrCode } from "../shared/qr.js";

let code, isAsking;

openGame((session) => {
  const game = session.recorded;
  document.title = `${totalsText(game)} · Scoreboard`;
  announce(`${titleText(game)}. ${totalsText(game)}.`);
  askForCode(session);
  render(
    page,
    h(
      "main.board.felt",
      h(
        "div.heading",
        h("h1", titleText(game)),
        turnLine(game),
        game.outcome && h("p.ending", endingText(game)),
        h("span.offline", { role: "status" }, session.live === false && "No signal"),
      ),
      totals(game, ({ side }) => h("p.now", nowText(game, side))),
      h(
        "div.foot",
        faults(game) || lastHand(game),
        scoredHands(game).length > 0 && totalsChart(game, { width: 400, height: 140 }),
        code && h("figure.watch", code.cloneNode(true), h("figcaption", "Scan to watch")),
      ),
    ),
  );
});

/** Whatever link opened the board, the room is shown only one that watches, if phones can open it. */
async function askForCode(session) {
  if (code || isAsking || session.seat !== undefined || isLocalOnly()) return;
  isAsking = true;
  try {
    const { id, token } = session.access;
    const watch = session.mayScore ? (await session.request("GET", "/tokens")).watch : token;
    code = await qrCode(
      gameLink("/pad", { id, role: "watch", token: watch }),
      "QR code to watch this game",
    );
    session.changed();
  } catch (error) {
    if (!error.detail) throw error;
  } finally {
    isAsking = false;
  }
}

function nowText(game, side) {
  if (!game.next) return game.outcome?.winner === side ? "Winner" : "";
  const hand = currentHand(game);
  const entries = entriesOf(game, hand, side);
  const named = (entry) =>
    (entries.length > 1 ? `${nameOf(game, entry.seat)} ` : "") + bidText(entry);
  const bids = bidsAsOne(game, hand, side)
    ? sideBidText(game, hand, side)
    : entries.filter(hasBid).map(named).join(", ");
  const { won } = hand.sides[side];
  return [bids && `Bid: ${bids}`, won !== undefined && `won ${won}`].filter(Boolean).join(" · ");
}

function faults(game) {
  const latest = unansweredFaults(game).at(-1);
  return latest && h("p.last.called", { role: "alert" }, latest.found.text);
}

function lastHand(game) {
  const hand = scoredHands(game).at(-1);
  if (!hand) return h("p.last", game.rules_summary);
  return h("div.last", h("h2", `Hand ${hand.number}`), handPoints(game, hand));
}

// Keeps the screen on, where the browser allows that.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
