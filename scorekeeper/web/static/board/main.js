// The scoreboard: one screen, to be read from across a room.

/** @import { Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { bidsAsOne, bidText, entriesOf, hasBid } from "../client/bids.js";
import { currentHand, handNumber, nameOf, scoredHands, unansweredFaults } from "../client/table.js";
import { tableNotes, tableOutlook } from "../game/notes.js";
import { endingText, sideBidText, titleText, totalsText } from "../game/phrases.js";
import { openGame } from "../game/session.js";
import { handPoints, totals, totalsChart, turnLine } from "../game/totals.js";
import { seriesOf, tally } from "../series/tally.js";
import { announce, h, page, render } from "../shared/dom.js";
import { masthead } from "../shared/frame.js";
import { joinForm } from "../shared/join.js";
import { restartOnNewLink } from "../shared/links.js";
import { dotted } from "../shared/words.js";
import { stayAwake } from "./awake.js";
import { invitation } from "./invitation.js";

const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.6];

/** @param {Session} session */
function draw(session) {
  const game = session.recorded;
  const notes = tableNotes(game);
  const hasRoomForChart = scoredHands(game).length > 0 && !notes && game.sides.length <= 4;
  document.title = `${totalsText(game)} · Scoreboard`;
  announce(`${titleText(game)}. ${totalsText(game)}.`);
  render(
    page,
    h(
      "main.board.felt",
      h("header", heading(session, game), tally(seriesOf(session))),
      totals(game, ({ side }) => h("p.now", nowText(game, side))),
      h(
        "div.foot",
        h("div.news", notes, tableOutlook(game), faults(game) || lastHand(game)),
        hasRoomForChart && totalsChart(game, { width: 400, height: 140 }),
        invitation(session),
      ),
    ),
  );
  shrinkToFit();
}

/** Makes everything smaller until it fits, because nobody scrolls a TV. */
function shrinkToFit() {
  const root = document.documentElement;
  for (const scale of SCALES) {
    root.style.setProperty("--scale", String(scale));
    if (root.scrollHeight <= innerHeight) return;
  }
}

/** @type {(session: Session, game: Game) => HTMLElement} */
function heading(session, game) {
  return h(
    "div.heading",
    h("h1", titleText(game)),
    turnLine(game),
    game.outcome && h("p.ending", endingText(game)),
    h("span.offline", { role: "status" }, session.live === false && "No signal"),
  );
}

/**
 * Says what a side has bid and won in the hand in play.
 * @param {Game} game
 * @param {number} side
 */
function nowText(game, side) {
  if (!game.next) return game.outcome?.winner === side ? "Winner" : "";
  const hand = currentHand(game);
  const entries = entriesOf(game, hand, side);
  const bySeat = entries
    .filter(hasBid)
    .map((entry) => (entries.length > 1 ? `${nameOf(game, entry.seat)} ` : "") + bidText(entry));
  const bids = bidsAsOne(game, hand, side) ? sideBidText(game, hand, side) : bySeat.join(", ");
  const { won } = hand.sides[side];
  return dotted(bids && `Bid: ${bids}`, won !== undefined && `won ${won}`);
}

/** @param {Game} game */
function faults(game) {
  const latest = unansweredFaults(game).at(-1);
  return latest && h("p.last.called", { role: "alert" }, latest.found.text);
}

/** @param {Game} game */
function lastHand(game) {
  const hand = scoredHands(game).at(-1);
  if (!hand) return h("p.last", game.rules_summary);
  return h("div.last", h("h2", `Hand ${handNumber(game, hand.number)}`), handPoints(game, hand));
}

/** Asks for a short code, when the address was typed with no link, as on a TV's remote. */
function askForCode() {
  restartOnNewLink();
  const how = "On the scorer's phone, tap Share and then Show a short code.";
  const box = joinForm(() => "/board");
  const card = h("section.card.stack", h("p", how), box);
  render(page, masthead(h("h1", "Scoreboard")), h("main.column", card));
  box.querySelector("input")?.focus();
}

if (location.hash) openGame(draw, { alwaysFollow: true });
else askForCode();

addEventListener("resize", shrinkToFit);

stayAwake();
