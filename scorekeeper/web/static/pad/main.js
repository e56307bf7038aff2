// The score pad: the totals above, the tabs below, and one view between them. The keys and the
// cards are held to the bottom of that view, so that nothing which appears above them moves them.

/** @import { Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { IconName } from "../shared/icons.js" */
/** @import { Tab, Tabs } from "./tabs.js" */

import { nameOf } from "../client/table.js";
import { inPlayOrder, playerNames } from "../game/names.js";
import { tableNotes, tableOutlook } from "../game/notes.js";
import { titleText, totalsText } from "../game/phrases.js";
import { openGame } from "../game/session.js";
import { nameTag, totals, turnLine } from "../game/totals.js";
import { beforePlay } from "../referee/tools.js";
import { isInPlay, isPlayable } from "../referee/turns.js";
import { refereeView } from "../referee/view.js";
import { isFixture } from "../series/tally.js";
import { acting, action } from "../shared/actions.js";
import { announce, h, page, render } from "../shared/dom.js";
import { absorbDoubleTap } from "../shared/double-tap.js";
import { rewordRefusals } from "../shared/faults.js";
import { icon, iconButton } from "../shared/icons.js";
import { clashCard } from "./clash.js";
import { handView } from "./hand-view.js";
import { ledger, recap } from "./ledger.js";
import { perSession, redrawDialogs } from "./live.js";
import { openGameMenu } from "./menu.js";
import { noticeBar } from "./notices.js";
import { outcomeCard } from "./outcome.js";
import { openSharing } from "./sharing.js";
import { guardUnsent, signalText } from "./signal.js";
import { isWanted, nextTab } from "./tabs.js";
import { undo } from "./undo.js";

/** @type {[Tab, IconName, string][]} */
const TABS = [
  ["hand", "pencil", "Hand"],
  ["cards", "cards", "Cards"],
  ["ledger", "ledger", "Ledger"],
];

// As in pad.css: with room for both, the ledger stays beside the hand.
const WIDE = matchMedia("(min-width: 48rem)");

/** @type {(session: Session) => Tabs} */
const stateOf = perSession(() => ({}));
/** @type {unknown[]} */
let lastQuestion = [];

openGame((session) => {
  const { game } = session;
  rewordRefusals((detail) => inPlayOrder(game, detail));
  const { tab } = Object.assign(stateOf(session), nextTab(stateOf(session), game, session));
  const notice = noticeBar(session, game);
  const isPinned = game.next && !session.clash;
  const isLow = game.next && (tab === "cards" || notice);
  const isUnsent = session.isOffline && !session.isSent;
  document.title = `${totalsText(game)} · Score pad`;
  announce(`${titleText(game)}. ${totalsText(game)}.`);
  render(
    page,
    h(
      "header.felt",
      h(
        "div.top",
        { class: [isLow && "low", isUnsent && "unsent"] },
        bar(session, game),
        totals(game),
        tableNotes(game),
      ),
    ),
    h("div.signal", { role: "status" }, signalText(session)),
    h("div.notices", notice),
    h(
      "main",
      { class: `showing-${session.clash ? "hand" : tab}` },
      h(
        "div.play",
        { "data-key": tab, class: isPinned && "pinned", tabindex: 0 },
        h("div.pane", playPane(session, game, tab)),
      ),
      h("div.past", { tabindex: 0 }, (tab === "ledger" || WIDE.matches) && ledger(session, game)),
    ),
    tabs(session, game, tab),
  );
  redrawDialogs();
  guardQuestion(session, game, tab);
  guardUnsent(session);
  WIDE.onchange = () => session.changed();
  // Asked now, because the signal may be gone by the end of the game.
  isFixture(session);
});

/**
 * Keeps a second tap from landing on another kind of question than the first did: in the next
 * hand, on another tab, after a clash or in the rematch.
 * @type {(session: Session, game: Game, tab: Tab) => void}
 */
function guardQuestion(session, { next }, tab) {
  const question = [session, next?.hand, next?.action, tab, Boolean(session.clash)];
  if (question.some((part, at) => part !== lastQuestion[at])) absorbDoubleTap();
  lastQuestion = question;
}

/** @type {(session: Session, game: Game) => HTMLElement} */
function bar(session, game) {
  const holder = session.seat === undefined ? "Watching" : nameOf(game, session.seat);
  const { href, label } = session.saved.from ?? { href: "/", label: "All games" };
  return h(
    "div.bar",
    h("a.button.icon-button", { href, "aria-label": label }, icon("back")),
    h("div.turn", h("h1.clip", titleText(game)), turnLine(game)),
    session.mayScore
      ? iconButton(
          "undo",
          "Undo",
          acting(() => undo(session)),
        )
      : nameTag(holder, playerNames(game), "bdi.holder"),
    iconButton("more", "Menu", () => openGameMenu(session)),
  );
}

/** @type {(session: Session, game: Game, tab: Tab) => Child} */
function playPane(session, game, tab) {
  if (session.clash) return clashCard(session);
  const lastHand = h("div.recap", { tabindex: 0 }, tableOutlook(game), recap(session, game));
  if (!isInPlay(game)) return [lastHand, outcomeCard(session, game)];
  if (tab === "cards" && isPlayable(game)) return refereeView(session, game);
  // The bids are taken on the Cards tab too, so that a refereed game never has to leave it.
  const hasCards = tab === "cards" || (session.seat !== undefined && !isPlayable(game));
  const goToCards =
    session.seat !== undefined &&
    isPlayable(game) &&
    action("Play from this phone", () => show(session, "cards"));
  return [lastHand, hasCards && beforePlay(session, game), handView(session, game), goToCards];
}

/** @type {(session: Session, tab: Tab) => void} */
function show(session, tab) {
  stateOf(session).tab = tab;
  session.changed();
}

/** @type {(session: Session, game: Game, current: Tab) => HTMLElement} */
function tabs(session, game, current) {
  const buttons = TABS.map(([tab, picture, text]) => {
    const calls = tab === "cards" && tab !== current && isWanted(game, session.seat);
    const attributes = {
      class: calls && "calls",
      "aria-current": tab === current,
      onclick: () => show(session, tab),
    };
    return h(`button.tab-${tab}`, attributes, icon(picture), calls ? "Your turn" : text);
  });
  const share = () => openSharing(session);
  return h("nav.tabs", buttons, action([icon("share"), "Share"], share));
}
