// A league: its name and tabs above, and the view that the link names, kept live.

import { sendBacklog } from "../game/backlog.js";
import { cardsView } from "../season/cards.js";
import { seasonsView } from "../season/list.js";
import { seasonView } from "../season/season.js";
import { action } from "../shared/actions.js";
import { isDeadLink } from "../shared/api.js";
import { h, page, render } from "../shared/dom.js";
import { masthead, showIncompleteLink, showMessage, showUnopened } from "../shared/frame.js";
import { icon } from "../shared/icons.js";
import { fragment } from "../shared/links.js";
import { follow } from "../shared/stream.js";
import { accessFrom, noteVisit, ROLES } from "./access.js";
import { gamesView } from "./games.js";
import { historyView } from "./history.js";
import { importView } from "./importing.js";
import { refresher } from "./live.js";
import { memberView } from "./member.js";
import { moreView } from "./more.js";
import { rosterView } from "./roster.js";
import { League } from "./session.js";
import { openSharing } from "./sharing.js";
import { standingsView } from "./standings.js";
import { showChoices } from "./widgets.js";

const TABS = {
  standings: "Standings",
  games: "Games",
  seasons: "Events",
  roster: "Roster",
  more: "More",
};
// Each view answers what to show, given the league and the link's fields; and belongs to a tab.
const VIEWS = new Map([
  ["standings", [standingsView, "standings"]],
  ["games", [gamesView, "games"]],
  ["seasons", [seasonsView, "seasons"]],
  ["season", [seasonView, "seasons"]],
  ["cards", [cardsView, "seasons"]],
  ["roster", [rosterView, "roster"]],
  ["member", [memberView, "roster"]],
  ["more", [moreView, "more"]],
  ["import", [importView, "more"]],
  ["history", [historyView, "more"]],
]);
const DEAD_LINK =
  "The league was erased, or its links were renewed. Ask the organiser for a new link.";
const SIMULATED = "Simulated play: nobody played these games.";

const access = accessFrom(fragment());
const refresh = refresher(draw);
const league = access && new League(access, refresh.now);
const signal = h("div.signal", { role: "status" });
let shown, isDead, isBehind;

addEventListener("hashchange", () => {
  if (JSON.stringify(accessFrom(fragment())) !== JSON.stringify(access)) return location.reload();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  refresh.now();
});

sendBacklog();
if (league) start();
else showIncompleteLink();

function start() {
  render(page, masthead(), h("main.column.wide", h("p.hint", "Opening the league…")));
  refresh.now();
  follow(`${league.path}/stream`, access.token, {
    onData: (details) => (league.accept(details) || isBehind) && refresh.soon(),
    onLive: (live) => render(signal, !live && "No signal. This may be out of date."),
    onDeadLink: refresh.now,
  });
}

async function draw() {
  if (isDead) return;
  const { hash } = location;
  const place = fragment();
  const name = VIEWS.has(place.view) ? place.view : "standings";
  const [view, tab] = VIEWS.get(name);
  const key = [name, place.id].join();
  // An import keeps its file and its preview, whatever changes in the league meanwhile.
  if (name === "import" && shown?.key === key && page.querySelector(".importer")) return;
  let content;
  try {
    league.accept(await league.get(""));
    noteVisit(access, league.details.name);
    content = await view(league, place);
    isBehind = false;
  } catch (error) {
    if (!error.detail) throw error;
    isBehind = true;
    isDead = isDeadLink(error);
    if (isDead) return showMessage("This link no longer works", DEAD_LINK);
    if (!league.details) return showUnopened("league", error);
    if (!error.status && shown?.hash === hash) return;
    content = h("section.card.stack", h("p", error.detail), action("Try again", refresh.now));
  }
  if (hash !== location.hash) return;
  document.title = `${league.details.name} · ${TABS[tab]}`;
  const main = h("main.column.wide.stack", { "data-key": key, tabindex: -1 }, content);
  render(page, header(tab, place), signal, main);
  showChoices(page);
  if (shown && shown.key !== key) arrive();
  shown = { key, hash };
}

/** As on a new page: at the top, and where a screen reader will start to read. */
function arrive() {
  page.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function header(tab, { view, id }) {
  // From an event, a link leads to that event.
  const shared = view === "season" ? { view, id } : {};
  const { name, simulated } = league.details;
  const tabLink = ([view, text]) =>
    h("a", { href: league.link({ view }), "aria-current": view === tab ? "page" : null }, text);
  return masthead(
    h("span.role", ROLES[access.role]),
    h("h1", h("bdi", name)),
    action([icon("share"), "Share"], () => openSharing(league, "watch", shared), "button.sharer"),
    simulated && h("p.hint", SIMULATED),
    h("nav.sections", { "aria-label": "League" }, Object.entries(TABS).map(tabLink)),
  );
}
