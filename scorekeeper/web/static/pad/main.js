// The score pad: the totals above, the tabs below, and one view between them.

import { titleText, totalsText } from "../game/phrases.js";
import { openGame } from "../game/session.js";
import { nameOf } from "../client/table.js";
import { totals, turnLine } from "../game/totals.js";
import { irregularities } from "../referee/irregularities.js";
import { beforePlay, isPlayable, refereeView } from "../referee/view.js";
import { acting, action } from "../shared/actions.js";
import { announce, h, page, render } from "../shared/dom.js";
import { icon, iconButton } from "../shared/icons.js";
import { clashCard } from "./clash.js";
import { handView } from "./hand-view.js";
import { ledger } from "./ledger.js";
import { openGameMenu } from "./menu.js";
import { outcomeCard } from "./outcome.js";
import { recap } from "./recap.js";
import { openSharing } from "./sharing.js";
import { guardUnsent, signalText } from "./signal.js";
import { undo } from "./undo.js";

const TABS = { hand: ["pencil", "Hand"], cards: ["cards", "Cards"], ledger: ["ledger", "Ledger"] };
let tab, followedHand;

openGame((session) => {
  const { game } = session;
  chooseTab(session, game);
  document.title = `${totalsText(game)} · Score pad`;
  announce(`${titleText(game)}. ${totalsText(game)}.`);
  render(
    page,
    h(
      "header.felt",
      h(
        "div.top",
        { class: game.next && tab === "cards" && "low" },
        bar(session, game),
        totals(game),
      ),
    ),
    h("div.signal", { role: "status" }, signalText(session)),
    h(
      "main",
      { class: `showing-${session.outbox.blocked ? "hand" : tab}` },
      h("div.play", { "data-key": tab, tabindex: 0 }, playPane(session, game)),
      h("div.past", { tabindex: 0 }, ledger(session, game)),
    ),
    tabs(session),
  );
  guardUnsent(session);
});

/** When the scorer begins on a hand's cards, everyone else is taken to them, once. */
function chooseTab(session, { next }) {
  const isRefereed = next?.action === "play";
  tab ??= isRefereed ? "cards" : "hand";
  if (!(next?.play > 1) || next.hand === followedHand) return;
  followedHand = next.hand;
  if (tab === "hand" && !session.mayScore) tab = "cards";
}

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
      : h("bdi.holder.clip", holder),
    iconButton("more", "Menu", () => openGameMenu(session)),
  );
}

function playPane(session, game) {
  if (session.clash) return clashCard(session);
  const notices = irregularities(session, game);
  const wantsCards = game.next && tab === "cards";
  if (wantsCards && isPlayable(game)) return [notices, refereeView(session, game)];
  // The bids are taken on this tab too, so that a refereed game never has to leave it.
  const cards = wantsCards && beforePlay(session, game);
  return [
    notices,
    cards,
    h("div.recap", { tabindex: 0 }, recap(game)),
    game.next ? handView(session, game) : outcomeCard(session, game),
  ];
}

function show(session, name) {
  tab = name;
  session.changed();
}

function tabs(session) {
  const button = ([name, [picture, text]]) => {
    const attributes = { "aria-current": name === tab, onclick: () => show(session, name) };
    return h(`button.tab-${name}`, attributes, icon(picture), text);
  };
  return h(
    "nav.tabs",
    Object.entries(TABS).map(button),
    action([icon("share"), "Share"], () => openSharing(session)),
  );
}
