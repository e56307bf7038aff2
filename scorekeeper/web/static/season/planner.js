// Planning an event, and adding to the plan or changing it later.

import { withoutEmpty } from "../league/access.js";
import { renamePointers } from "../league/inputs.js";
import { route } from "../league/session.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, offer, select, textInput } from "../shared/forms.js";
import { entrantFields } from "./entrant-fields.js";
import { stageOptions } from "./stage-options.js";
import { FORMATS, formatName, isKnockout } from "./words.js";

const ROTATING = "rotating_partners";
const USUAL_QUALIFIERS = 4;
// What the API takes for a setting that was emptied.
const DEFAULTS = {
  rounds: 0,
  minutes_between_rounds: 0,
  preset: "",
  first_table: 1,
  forfeit_points: 0,
  bye_points: 0,
};

export async function openPlanner(league) {
  const stage = await stageFields(league, []);
  const finals = finalsFields(stage);
  async function onSubmit(typed) {
    const first = { ...(await stage.read(typed)), name: formatName(typed.format) };
    const body = { name: typed.name, stages: [first, ...finals.read(typed, first)] };
    const { id } = await league.send("POST", "/seasons", body).catch(renamePointers(ownPointer));
    league.go({ view: "season", id });
  }
  const name = textInput("name", "", { required: true, autofocus: true });
  openForm(
    "Plan an event",
    { action: "Draw it up", onSubmit },
    field("Name", name),
    stage.main,
    stage.options,
    finals,
  );
}

const ownPointer = (pointer) =>
  pointer.replace("#/stages/0/", "#/").replace("#/stages/1/", "#/finals/");

export async function openNewStage(league, season) {
  const stage = await stageFields(league, season.stages);
  async function onSubmit(typed) {
    const body = { ...(await stage.read(typed)), name: typed.name };
    const { stages } = await league.send("POST", route("seasons", season.id, "stages"), body);
    league.go({ view: "season", id: season.id, stage: stages.at(-1).number });
  }
  const name = textInput("name", "", { required: true, placeholder: "Playoffs" });
  openForm(
    "Add a stage",
    { action: "Add it", onSubmit },
    field("Name", name),
    stage.main,
    stage.options,
  );
}

export async function openStageChange(league, season, stage) {
  const options = await stageOptions(league, stage);
  options.suit(stage.format);
  async function onSubmit(typed) {
    const qualify = stage.qualify && { ...stage.qualify, ...withoutEmpty(typed.qualify) };
    const now = { name: typed.name, qualify, ...(await options.read(typed)) };
    for (const name in DEFAULTS) if (stage[name]) now[name] ??= DEFAULTS[name];
    const changed = Object.entries(now).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(stage[name]),
    );
    await league.change(
      "PATCH",
      route("seasons", season.id, "stages", stage.number),
      Object.fromEntries(changed),
    );
  }
  const places = (label, name) =>
    stage.qualify?.[name] &&
    field(label, numberInput(`qualify/${name}`, stage.qualify[name], { min: 1 }));
  openForm(
    "Change this stage",
    { action: "Save", onSubmit },
    field("Name", textInput("name", stage.name, { required: true })),
    places("How many qualify", "top"),
    places("How many from each group", "per_group"),
    options,
  );
}

/** A new stage, after those that are `earlier`: its `main` fields, its `options`, and `read`. */
async function stageFields(league, earlier) {
  const [roster, options] = await Promise.all([league.roster(), stageOptions(league, {})]);
  const entrants = entrantFields(roster, earlier);
  const usual = earlier.length
    ? "single_elimination"
    : roster.team.length
      ? "round_robin"
      : ROTATING;
  const choices = Object.keys(FORMATS).map((name) => [name, formatName(name)]);
  const format = select("format", choices, usual, { onchange: suit });
  const about = h("span");
  function suit() {
    about.textContent = FORMATS[format.value][1];
    entrants.suit(format.value);
    options.suit(format.value);
  }
  suit();
  // Open play with no start would count every game that the league has ever had.
  const opened = new Date().toISOString().replace(/\.\d+/, "");
  async function read(typed) {
    const stage = { format: typed.format, ...entrants.read(typed), ...(await options.read(typed)) };
    return stage.format === "open" ? { ...stage, starts_at: stage.starts_at ?? opened } : stage;
  }
  return { format, main: [field("Format", format, about), entrants], options, read };
}

/** The stage that most events end with. Any other can be added afterwards. */
function finalsFields({ format }) {
  const kind = select("finals/format", [], "", { onchange: suitPlaces });
  const top = numberInput("finals/qualify/top", USUAL_QUALIFIERS, { min: 2, required: true });
  const places = field("For the top", top);
  const element = h("div.row", field("Then playoffs", kind), places);
  function suitPlaces() {
    offer(places, !kind.disabled && Boolean(kind.value));
  }
  function suit() {
    const formats =
      format.value === ROTATING ? [ROTATING] : Object.keys(FORMATS).filter(isKnockout);
    kind.replaceChildren(
      new Option("None", ""),
      ...formats.map((name) => new Option(formatName(name), name)),
    );
    offer(element, !isKnockout(format.value));
    suitPlaces();
  }
  format.addEventListener("change", suit);
  suit();
  function read({ finals }, { name, by, preset, rules }) {
    if (!finals?.format) return [];
    return [
      {
        name: "Playoffs",
        format: finals.format,
        qualify: { from: name, ...finals.qualify },
        by,
        preset,
        rules,
      },
    ];
  }
  return Object.assign(element, { read });
}
