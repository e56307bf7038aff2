// Leagues on the home page: those that this browser has opened, and the way to a new one.

import { get, keyKeeper, request } from "../shared/api.js";
import { attempt, confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, select, textInput } from "../shared/forms.js";
import { iconButton } from "../shared/icons.js";
import { recall, remember } from "../shared/storage.js";
import { forgetLeague, leagueLink, recentLeagues, ROLES } from "./access.js";

const PITCH = "Standings, ratings and statistics for a game night, a season or a tournament.";
const FORGETTING =
  "The league stays on the server, but this browser loses its link. " +
  "An organiser should keep a copy of that link first.";
const RESTORE_PATIENCE_MS = 600_000;

export function leaguesCard() {
  const section = h("section.card.recent");
  const button = (text, open) => h("button", { onclick: () => attempt(text, open) }, text);
  function draw() {
    const rows = recentLeagues().map((recent) => row(recent, draw));
    render(
      section,
      h("h2", "Leagues"),
      rows.length ? h("ul", rows) : h("p.hint", PITCH),
      h("div.row", button("New league", openCreation), button("Restore one", openRestoring)),
    );
  }
  draw();
  addEventListener("pageshow", draw);
  return section;
}

function row({ name, access }, redraw) {
  const forget = () =>
    confirmThen("Forget this league?", FORGETTING, "Forget it", () => {
      forgetLeague(access.id);
      redraw();
    });
  const line = h("span.line", h("bdi.clip", name));
  return h(
    "li",
    h("a", { href: leagueLink(access) }, line, h("span.hint", ROLES[access.role])),
    iconButton("close", `Forget ${name}`, forget),
  );
}

async function openCreation() {
  const presets = (await get("/v1/presets")).items.map(({ name, label }) => [name, label]);
  openFounding(
    "New league",
    "Create the league",
    (body) => ["/v1/leagues", { body }],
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

/** `requestFor` turns what was typed into a path and the options of a POST that makes a league. */
function openFounding(title, action, requestFor, ...fields) {
  const secret = textInput("create_key", recall("create-key", ""), { type: "password" });
  const createKey = Object.assign(field("This server's key", secret), { hidden: true });
  const keyFor = keyKeeper();
  async function onSubmit({ create_key: token, ...typed }) {
    const [path, options] = requestFor(typed);
    const key = keyFor([typed, typed.file?.name, typed.file?.lastModified]);
    const league = await request("POST", path, { ...options, token, key }).catch((error) => {
      if (error.status !== 401) throw error;
      createKey.hidden = false;
      throw Object.assign(error, { errors: [{ pointer: "#/create_key", detail: error.detail }] });
    });
    remember("create-key", token);
    location.assign(leagueLink({ id: league.id, role: "admin", token: league.tokens.admin }));
  }
  openForm(title, { action, onSubmit }, fields, createKey);
}
