// What a league needs only now and then: its files, its history and its settings.

/** @import { Child } from "../shared/dom.js" */
/** @import { League } from "./session.js" */

import { action } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { forgetLeague } from "./access.js";
import { openRenaming } from "./inputs.js";
import { houseRules, tieBreakPicker } from "./rule-fields.js";
import { openRenewal } from "./sharing.js";
import { card } from "./widgets.js";

/** @param {League} league */
export function moreView(league) {
  /** @type {(text: string, view: string) => Child} */
  const go = (text, view) => h("a.button", { href: league.link({ view }) }, text);
  /** @type {(text: string, path: string, name: string) => Child} */
  const save = (text, path, name) => action(text, () => league.download(path, {}, name));
  /** @type {(title: string, ...items: Child[]) => Child} */
  const menu = (title, ...items) => card(title, h("div.menu", items));
  /** @type {(text: string, open: (league: League) => unknown) => Child} */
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
        go("Post to Discord or Slack", "webhooks"),
        item("Renew links", openRenewal),
        item("Erase the league", erase),
      ],
    ),
  );
}

/** @type {(league: League, by: string) => unknown} */
const saveStandings = (league, by) =>
  league.download("/standings.csv", { by }, `${by} standings.csv`);
/** @type {(league: League, body: object) => unknown} */
const amend = (league, body) => league.change("PATCH", "", body);

/** @param {League} league */
function rename(league) {
  openRenaming("Rename the league", league.details.name, (body) => amend(league, body));
}

/** @param {League} league */
async function changeRules(league) {
  const rules = await houseRules(league.details);
  const onSubmit = async () => amend(league, await rules.read());
  const note = h("p.hint", "For new games. Those already begun keep their rules.");
  openForm("House rules", { action: "Save", onSubmit }, note, rules);
}

/** @param {League} league */
function changeOrder(league) {
  const order = tieBreakPicker(league.details.tie_breaks);
  const onSubmit = () => amend(league, { tie_breaks: order.read() });
  openForm("Order of the standings", { action: "Save", onSubmit }, order);
}

/** @param {League} league */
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
