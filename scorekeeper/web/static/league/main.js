// A league: its name and tabs above, and the view that the link names, kept live.

/** @import { Child } from "../shared/dom.js" */
/** @import { LeagueAccess, Place } from "./access.js" */

import { sendBacklog } from "../game/backlog.js";
import { cardsView } from "../season/cards.js";
import { entriesView } from "../season/entries.js";
import { seasonsView } from "../season/list.js";
import { seasonView } from "../season/season.js";
import { action } from "../shared/actions.js";
import { isDeadLink } from "../shared/api.js";
import { closeDialogs } from "../shared/dialog.js";
import { h, page, render } from "../shared/dom.js";
import { isRefusal } from "../shared/faults.js";
import {
  DEAD_LINK,
  masthead,
  showIncompleteLink,
  showMessage,
  showUnopened,
} from "../shared/frame.js";
import { icon } from "../shared/icons.js";
import { keepLinkNotice } from "../shared/keep-link.js";
import { fragment } from "../shared/links.js";
import { follow } from "../shared/stream.js";
import { accessFrom, noteVisit, ROLES } from "./access.js";
import { gamesView } from "./games.js";
import { leadersView, recapView } from "./highlights.js";
import { historyView } from "./history.js";
import { importView } from "./importing.js";
import { OUT_OF_DATE, refresher } from "./live.js";
import { memberView } from "./member.js";
import { moreView } from "./more.js";
import { rosterView } from "./roster.js";
import { League } from "./session.js";
import { openRenewed, openSharing } from "./sharing.js";
import { standingsView } from "./standings.js";
import { webhooksView } from "./webhooks.js";
import { resetChoosers } from "./widgets.js";

/** @typedef {(league: League, place: Place) => Child | Promise<Child>} View */

const TABS = {
  standings: "Standings",
  games: "Games",
  seasons: "Events",
  roster: "Roster",
  more: "More",
};
/**
 * By the link's `view`: what builds it, and the tab that it belongs to.
 * @type {Record<string, [View, keyof typeof TABS]>}
 */
const VIEWS = {
  standings: [standingsView, "standings"],
  leaders: [leadersView, "standings"],
  recap: [recapView, "standings"],
  games: [gamesView, "games"],
  seasons: [seasonsView, "seasons"],
  season: [seasonView, "seasons"],
  cards: [cardsView, "seasons"],
  entries: [entriesView, "seasons"],
  roster: [rosterView, "roster"],
  member: [memberView, "roster"],
  more: [moreView, "more"],
  import: [importView, "more"],
  webhooks: [webhooksView, "more"],
  history: [historyView, "more"],
};
const WHY_DEAD =
  "The league was erased, or its links were renewed. Ask the organiser for a new link.";
const SIMULATED = "Simulated play: nobody played these games.";

const access = accessFrom(fragment());
const signal = h("div.signal", { role: "status" });
/** @type {{key: string, hash: string} | undefined} */
let shown;
let isDead = false;
let isBehind = false;

addEventListener("hashchange", () => {
  if (JSON.stringify(accessFrom(fragment())) !== JSON.stringify(access)) location.reload();
});
sendBacklog();
if (access) start(access);
else showIncompleteLink();

/** @param {LeagueAccess} access */
async function start(access) {
  const refresh = refresher(() => draw(league, ROLES[access.role]));
  const league = new League(access, refresh.now);
  addEventListener("hashchange", () => {
    closeDialogs();
    refresh.now();
  });
  render(page, masthead(), h("main.column.wide", h("p.hint", "Opening the league…")));
  const { renewed } = fragment();
  if (renewed) history.replaceState(null, "", league.link({ view: "more" }));
  const drawn = refresh.now();
  follow(`${league.path}/stream`, access.token, {
    onData: (/** @type {League["details"]} */ details) =>
      (league.accept(details) || isBehind) && refresh.soon(),
    onLive: (/** @type {boolean} */ live) => render(signal, !live && OUT_OF_DATE),
    onDeadLink: refresh.now,
  });
  await drawn;
  if (renewed && league.isLoaded) await openRenewed(league, renewed.split(","));
}

/**
 * Reads what the link's view needs from the server, and shows it.
 * @param {League} league
 * @param {string} roleName
 */
async function draw(league, roleName) {
  if (isDead) return;
  const { hash } = location;
  const place = fragment();
  const name = Object.hasOwn(VIEWS, place.view) ? place.view : "standings";
  const [view, tab] = VIEWS[name];
  const key = [name, place.id].join();
  // An import keeps its file and its preview, whatever changes in the league meanwhile.
  if (name === "import" && shown?.key === key && page.querySelector(".importer")) return;
  let content;
  try {
    league.accept(await league.get(""));
    noteVisit(league.access, league.details.name);
    content = await view(league, place);
    isBehind = false;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    isBehind = true;
    isDead = isDeadLink(error);
    if (isDead) return showMessage(DEAD_LINK, WHY_DEAD);
    if (!league.isLoaded) return showUnopened("league", error);
    if (!error.status && shown?.hash === hash) return;
    content = h("section.card.stack", h("p", error.detail), action("Try again", league.refresh));
  }
  if (hash !== location.hash) return;
  document.title = `${league.details.name} · ${TABS[tab]}`;
  const reminder = league.isAdmin && keepLinkNotice(league.access, league.link(), league.refresh);
  const main = h("main.column.wide.stack", { "data-key": key, tabindex: -1 }, reminder, content);
  render(page, header(league, roleName, tab, place), signal, main);
  resetChoosers(page);
  if (shown && shown.key !== key) goToTop();
  shown = { key, hash };
}

/** Scrolls to the top and moves the focus there, as opening a new page would. */
function goToTop() {
  page.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * @param {League} league
 * @param {string} roleName
 * @param {string} tab
 * @param {Place} place
 */
function header(league, roleName, tab, { view, id }) {
  // From an event, a link leads to that event.
  const shared = view === "season" ? { view, id } : {};
  const { name, simulated } = league.details;
  const tabs = Object.entries(TABS).map(([view, text]) =>
    h("a", { href: league.link({ view }), "aria-current": view === tab ? "page" : null }, text),
  );
  return masthead(
    h("span.role", roleName),
    h("h1", h("bdi", name)),
    action([icon("share"), "Share"], () => openSharing(league, "watch", shared), "button.sharer"),
    simulated && h("p.hint", SIMULATED),
    h("nav.sections", { "aria-label": "League" }, tabs),
  );
}
