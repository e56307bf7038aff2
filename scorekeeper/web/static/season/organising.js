// What an organiser does on the night, and the remedy for each thing that needs one.

import { picker } from "../league/inputs.js";
import { choicesOf, route, withoutRetired } from "../league/session.js";
import { action, openMenu } from "../shared/actions.js";
import { confirmThen, openDialog, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { checkbox, field, select, textInput } from "../shared/forms.js";
import { count } from "../shared/words.js";
import { openFixtureMenu } from "./fixture-menu.js";
import { openNewStage, openStageChange } from "./planner.js";
import { isKnockout, meeting } from "./words.js";

const seasonPath = ({ season }, ...rest) => route("seasons", season.id, ...rest);
const stagePath = (event, ...rest) => seasonPath(event, "stages", event.stage.number, ...rest);
const entrantChoices = (entrants) => entrants.map(({ entrant_id, name }) => [entrant_id, name]);
const someone = (label, choices) =>
  field(label, select("entrant_id", [["", "Choose…"], ...choices], "", { required: true }));

export function openOrganising(event) {
  const { league, season, stage } = event;
  const isOn = ["scheduled", "in_progress"].includes(stage.status);
  const hasDraw = stage.format !== "open";
  const items = [
    isOn && hasDraw && ["Call time on every table", callTime],
    isOn && stage.field.length > 0 && ["Take a late entry", enterLate],
    isOn && stage.field.length > 0 && ["Withdraw an entrant", withdraw],
    season.withdrawn.length > 0 && ["Take back a withdrawal", reinstate],
    stage.status === "scheduled" && !stage.groups?.length && ["Change the seeds", seed],
    ["Change this stage", () => openStageChange(league, season, stage)],
    isOn && ["Close this stage", close],
    stage.closed && [
      "Open this stage again",
      () => league.change("PATCH", stagePath(event), { closed: false }),
    ],
    ["Add a stage", () => openNewStage(league, season)],
    season.stages.length > 1 &&
      ["waiting", "scheduled"].includes(stage.status) && ["Remove this stage", removeStage],
    ["History of this event", () => league.go({ view: "history", season: season.id })],
    ["Rename the event", rename],
    ["Delete the event", erase],
  ];
  const hint = h("p.hint", "For a result, a no-show, a substitute or a swap, tap the game itself.");
  openMenu(
    "Organise",
    items.filter(Boolean).map(([text, run]) => [text, () => run(event)]),
    hint,
  );
}

/** The buttons beside one of a season's notices. */
export function remedies({ league, season }, { kind, stage, fixture_id }) {
  const event = { league, season, stage: season.stages.find(({ name }) => name === stage) };
  const resolve = (resolution) => () =>
    league.change("POST", seasonPath(event, "resolve"), { resolution, fixture_ids: [fixture_id] });
  const open = async () => openFixtureMenu(event, await league.get(route("fixtures", fixture_id)));
  return {
    dispute: action("Settle it", open),
    left_behind: action("See the game", open),
    clash: [
      action("Keep it as played", resolve("keep")),
      action("Set it aside and redraw", resolve("replay")),
    ],
    level_at_cut: action("Choose the seeds", () => seed(event)),
    level_at_top: action("Add a play-off", () => openNewStage(league, season)),
  }[kind];
}

function callTime(event) {
  const text = "At every table that is using the score pad, the hand being played is the last.";
  confirmThen("Call time?", text, "Call time", async () => {
    const { items } = await event.league.change("POST", seasonPath(event, "call_time"));
    const tables = h(
      "ul.lines",
      items.map((fixture) => h("li", meeting(fixture))),
    );
    openDialog("Time is called", () => [
      h("p", `The last hand is on at ${count(items.length, "table")}.`),
      tables,
    ]);
  });
}

async function enterLate(event) {
  const { league, stage } = event;
  const entered = stage.field.map(({ entrant_id }) => entrant_id);
  const others = withoutRetired((await league.roster())[stage.by]).filter(
    ({ id }) => !entered.includes(id),
  );
  const groups = stage.groups?.map(({ name }) => [name, name]) ?? [];
  const onSubmit = ({ group, ...body }) =>
    league.change("POST", stagePath(event, "enter"), { ...body, group: group || undefined });
  if (!others.length) {
    const roster = h("a.button", { href: league.link({ view: "roster" }) }, "Go to the roster");
    return openDialog("Take a late entry", () => [
      h("p", `Every ${stage.by} is in already. Add the new one to the roster first.`),
      roster,
    ]);
  }
  openForm(
    "Take a late entry",
    { action: "Enter them", onSubmit },
    someone("Who", choicesOf(others)),
    groups.length > 0 && field("Group", select("group", [["", "The smallest"], ...groups])),
    redrawField(stage, "Otherwise nobody who is at a table in this round is moved."),
  );
}

function withdraw(event) {
  const { league, season, stage } = event;
  const gone = season.withdrawn.map(({ entrant_id }) => entrant_id);
  const choices = entrantChoices(stage.field).filter(([id]) => !gone.includes(id));
  const onSubmit = (body) => league.change("POST", seasonPath(event, "withdraw"), body);
  openForm(
    "Withdraw an entrant",
    { action: "Withdraw them", onSubmit, danger: true },
    h("p", "The games that they have played still count."),
    someone("Who", choices),
    redrawField(stage, "As if they had never entered."),
  );
}

const redrawField = (stage, hint) =>
  stage.status === "scheduled" && field("Draw the stage again", checkbox("redraw", true), hint);

function reinstate(event) {
  const onSubmit = (body) => event.league.change("POST", seasonPath(event, "reinstate"), body);
  openForm(
    "Take back a withdrawal",
    { action: "Bring them back", onSubmit },
    someone("Who", entrantChoices(event.season.withdrawn)),
  );
}

function seed(event) {
  const { league, season, stage } = event;
  const source = season.stages.find(({ name }) => name === stage.qualify?.from);
  const choices = [...new Map(entrantChoices([...stage.field, ...(source?.field ?? [])]))];
  const hint = `Best seed first. ${isKnockout(stage.format) ? "The best get any byes." : ""}`;
  const seeds = picker(
    "Seeds",
    choices,
    stage.field.map(({ entrant_id }) => entrant_id),
    { ordered: true, hint },
  );
  const onSubmit = () =>
    league.change("PATCH", stagePath(event), { [source ? "seeds" : "entrants"]: seeds.read() });
  openForm("Change the seeds", { action: "Draw it again", onSubmit }, seeds);
}

function close(event) {
  const text =
    "Games that have not started are not played, and the standings decide it. You can open it again.";
  confirmThen(`Close ${event.stage.name}?`, text, "Close it", () =>
    event.league.change("PATCH", stagePath(event), { closed: true }),
  );
}

function removeStage(event) {
  confirmThen(`Remove ${event.stage.name}?`, "Nothing has been played in it.", "Remove it", () =>
    event.league.change("DELETE", stagePath(event)),
  );
}

function rename(event) {
  const name = textInput("name", event.season.name, { required: true, autofocus: true });
  const onSubmit = (body) => event.league.change("PATCH", seasonPath(event), body);
  openForm("Rename the event", { action: "Save", onSubmit }, field("Name", name));
}

function erase(event) {
  const { league, season } = event;
  const text =
    "Its schedule and table cards are gone for good. The games played stay in the league.";
  confirmThen("Delete the event?", text, "Delete it", async () => {
    await league.send("DELETE", seasonPath(event), undefined, { version: season.version });
    league.go({ view: "seasons" });
  });
}
