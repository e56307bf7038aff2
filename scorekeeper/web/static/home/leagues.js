// Leagues on the home page: those that this browser has opened, and the way to a new one.

import { forgetLeague, leagueLink, ROLES, recentLeagues } from "../league/access.js";
import { action } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h, render } from "../shared/dom.js";
import { field, select, textInput } from "../shared/forms.js";
import { presetChoices } from "../shared/house-rules.js";
import { iconButton } from "../shared/icons.js";
import { createKeyField } from "./create-key.js";

const PITCH = "Standings, ratings and statistics for a game night, a season or a tournament.";
const FORGETTING =
  "The league stays on the server, but this browser loses its link. " +
  "An organiser should keep a copy of that link first.";
const RESTORE_PATIENCE_MS = 600_000;

export function leaguesCard() {
  const section = h("section.card.recent");
  function draw() {
    const rows = recentLeagues().map((recent) => row(recent, draw));
    render(
      section,
      h("h2", "Leagues"),
      rows.length ? h("ul", rows) : h("p.hint", PITCH),
      h("div.row", action("New league", openCreation), action("Restore one", openRestoring)),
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

/** `requestFor` turns what was typed into a path and the options of a POST that makes a league. */
function openFounding(title, action, requestFor, ...fields) {
  const createKey = createKeyField();
  async function onSubmit(typed) {
    const league = await createKey.post(...requestFor(typed));
    location.assign(leagueLink({ id: league.id, role: "admin", token: league.tokens.admin }));
  }
  openForm(title, { action, onSubmit }, fields, createKey);
}
