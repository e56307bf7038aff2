// What a league needs only now and then: its files, its history and its settings.

import { action } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, textInput } from "../shared/forms.js";
import { forgetLeague, leagueLink, noteVisit } from "./access.js";
import { picker } from "./inputs.js";
import { houseRules, tieBreakPicker } from "./rule-fields.js";
import { LINKS } from "./sharing.js";
import { card } from "./widgets.js";

export function moreView(league) {
  const go = (text, view) => h("a.button", { href: league.link({ view }) }, text);
  const save = (text, path, name) => action(text, () => league.download(path, {}, name));
  const menu = (title, ...items) => card(title, h("div.menu", items));
  const item = (text, open) => action(text, () => open(league));
  return h(
    "div.halves",
    menu(
      "Files",
      league.isAdmin && go("Import a spreadsheet", "import"),
      action("Download the team standings", () => saveStandings(league, "team")),
      action("Download the player standings", () => saveStandings(league, "player")),
      save("Download the games", "/games.csv", "games.csv"),
      league.isAdmin && save("Download a backup", "/export", "backup.json"),
    ),
    menu(
      "This league",
      go("History of changes", "history"),
      league.isAdmin && [
        item("Rename the league", rename),
        item("House rules", changeRules),
        item("Order of the standings", changeOrder),
        item("Renew links", renew),
        item("Erase the league", erase),
      ],
    ),
  );
}

const saveStandings = (league, by) =>
  league.download("/standings.csv", { by }, `${by} standings.csv`);
const amend = (league, body) => league.change("PATCH", "", body);

function rename(league) {
  const name = textInput("name", league.details.name, { required: true, autofocus: true });
  const onSubmit = (body) => amend(league, body);
  openForm("Rename the league", { action: "Save", onSubmit }, field("Name", name));
}

async function changeRules(league) {
  const rules = await houseRules(league.details);
  const onSubmit = async () => amend(league, await rules.read());
  const note = h("p.hint", "For new games. Those already begun keep their rules.");
  openForm("House rules", { action: "Save", onSubmit }, note, rules);
}

function changeOrder(league) {
  const order = tieBreakPicker(league.details.tie_breaks);
  const onSubmit = () => amend(league, { tie_breaks: order.read() });
  openForm("Order of the standings", { action: "Save", onSubmit }, order);
}

function renew(league) {
  const choices = Object.entries(LINKS).map(([role, [label]]) => [role, label]);
  const hint = "The old ones stop working, on every device.";
  const roles = picker("The links for", choices, ["score"], { hint });
  async function onSubmit() {
    const { admin } = await league.send("POST", "/tokens", { roles: roles.read() });
    const access = { ...league.access, token: admin };
    noteVisit(access, league.details.name);
    location.replace(leagueLink(access, { view: "more" }));
  }
  openForm("Renew links", { action: "Renew them", onSubmit, danger: true }, roles);
}

function erase(league) {
  const warning =
    "Its roster, games, events and history are erased for everyone. This cannot be undone, " +
    "so download a backup first.";
  confirmThen("Erase the league?", warning, "Erase it", async () => {
    await league.send("DELETE", "");
    forgetLeague(league.access.id);
    location.replace("/");
  });
}
