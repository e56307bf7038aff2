// Leagues on the home page: those that this browser has opened, and the way to a new one.

/** @import { CreatedLeague, League, LeagueGameList } from "../client/openapi.js" */
/** @import { LeagueAccess } from "../league/access.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Access } from "../client/store.js" */

import { forgetLeague, leagueLink, ROLES, recentLeagues } from "../league/access.js";
import { action } from "../shared/actions.js";
import { get } from "../shared/api.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, select, textInput } from "../shared/forms.js";
import { DEAD_LINK } from "../shared/frame.js";
import { presetChoices } from "../shared/house-rules.js";
import { iconButton } from "../shared/icons.js";
import { keepLinkNotice } from "../shared/keep-link.js";
import { recall } from "../shared/storage.js";
import { day, dotted } from "../shared/words.js";
import { createKeyField } from "./create-key.js";
import { checkLinks, linksFrom } from "./links.js";

/** @typedef {{name: string, access: LeagueAccess, isDead?: boolean, news?: string}} Listed */

const PITCH = "Standings, ratings and statistics for a game night, a season or a tournament.";
const FORGETTING =
  "The league stays on the server, but this browser loses its link. " +
  "An organiser should keep a copy of that link first.";
const RESTORE_PATIENCE_MS = 600_000;

/** Builds the list of leagues. It shows what is remembered, and then what the server says now. */
export function leaguesCard() {
  const section = h("section.card.recent");
  /** @type {Map<string, Listed>} */
  const checked = new Map();
  function draw() {
    const rows = recentLeagues().map((saved) => row(checked.get(saved.access.id) ?? saved, draw));
    render(
      section,
      h("h2", "Leagues"),
      rows.length ? h("ul", rows) : h("p.hint", PITCH),
      h("div.row", action("New league", openCreation), action("Restore one", openRestoring)),
    );
  }
  async function refresh() {
    draw();
    for (const saved of recentLeagues()) {
      checked.set(saved.access.id, await presentState(saved));
      draw();
    }
  }
  refresh();
  addEventListener("pageshow", (event) => event.persisted && refresh());
  return section;
}

/**
 * Lists every link to a league that this browser has, the strongest first.
 * @param {Access} access
 */
export function leagueLinks(access) {
  const saved = recall("leagues", /** @type {{id: string, tokens: {}}[]} */ ([]));
  return linksFrom(access, saved.find(({ id }) => id === access.id)?.tokens ?? {});
}

/** @type {(saved: Listed) => Promise<Listed>} */
async function presentState(saved) {
  const answer = await checkLinks("leagues", leagueLinks(saved.access));
  if (answer.state !== "live") return { ...saved, isDead: answer.state === "dead" };
  const access = /** @type {LeagueAccess} */ (answer.access);
  const { name } = /** @type {League} */ (answer.found);
  const games = /** @type {LeagueGameList | undefined} */ (
    await get(`/v1/leagues/${access.id}/games?limit=1`, access.token).catch(() => undefined)
  );
  const latest = games?.items[0];
  const news = games && (latest ? `Last game ${day(latest.played_at)}` : "No games yet");
  return { name, access, news };
}

/** @type {(league: Listed, redraw: () => void) => HTMLElement} */
function row({ name, access, isDead, news }, redraw) {
  const forget = () =>
    confirmThen("Forget this league?", FORGETTING, "Forget it", () => {
      forgetLeague(access.id);
      redraw();
    });
  const href = leagueLink(access);
  const role = ROLES[access.role];
  const state = isDead ? h("span.hint.loss", DEAD_LINK) : h("span.hint", dotted(role, news));
  return h(
    "li",
    { "data-key": access.id },
    h("a", { href }, h("span.line", h("bdi.clip", name)), state),
    iconButton("close", `Forget ${name}`, forget),
    !isDead && keepLinkNotice(access, href, redraw),
  );
}

async function openCreation() {
  const presets = await presetChoices();
  openFounding(
    "New league",
    "Create the league",
    ({ name, preset }) => ["/v1/leagues", { body: { name, preset } }],
    field("Name", textInput("name", "", { required: true, autofocus: true })),
    field("Rules", select("preset", presets, "standard"), "House rules can be added afterwards."),
  );
}

function openRestoring() {
  const file = h("input", { type: "file", name: "file", accept: ".json", required: true });
  openFounding(
    "Restore a league",
    "Restore it",
    (typed) => ["/v1/leagues/restore", { raw: typed.file, patience: RESTORE_PATIENCE_MS }],
    field("Backup file", file, "A whole league, downloaded from this server or another."),
  );
}

/** @typedef {{name?: string, preset?: string, file?: File}} Founding */

/**
 * Opens a form that makes a league, and then goes to that league.
 * @param {string} title
 * @param {string} action The button's words.
 * @param {(typed: Founding) => [string, object]} requestFor Gives a POST's path and options.
 * @param {...Child} fields
 */
function openFounding(title, action, requestFor, ...fields) {
  const createKey = createKeyField();
  /** @param {Founding} typed */
  async function onSubmit(typed) {
    const { id, tokens } = /** @type {Required<CreatedLeague>} */ (
      await createKey.post(...requestFor(typed))
    );
    location.assign(leagueLink({ id, role: "admin", token: tokens.admin }));
  }
  openForm(title, { action, onSubmit }, fields, createKey.element);
}
