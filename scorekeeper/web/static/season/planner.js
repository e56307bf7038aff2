// Planning an event, and adding to the plan or changing it later.

/** @import { Season, Stage, StageChange } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { ShownStage } from "./shown-stage.js" */
/** @import { TypedStage } from "./stage-options.js" */

import { withoutEmpty } from "../league/access.js";
import { renamePointers } from "../league/refusals.js";
import { route } from "../league/session.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, offer, select, textInput } from "../shared/forms.js";
import { entrantFields, qualifyFields } from "./entrant-fields.js";
import { changeStage } from "./preview.js";
import { stageOptions } from "./stage-options.js";
import { FORMATS, formatName, isKnockout } from "./words.js";

/** @typedef {{format?: string, qualify?: {top: number}}} TypedPlayoffs */

const ROTATING = "rotating_partners";
const USUAL_QUALIFIERS = 4;
/** What the API takes for a setting that was emptied. */
const DEFAULTS = {
  rounds: 0,
  tables: 0,
  minutes_between_rounds: 0,
  round_starts: [],
  game_minutes: 60,
  preset: "",
  first_table: 1,
  forfeit_points: 0,
  bye_points: 0,
};
/** The same, for settings that only the form for planning afresh can take away. */
const FORMAT_DEFAULTS = {
  groups: [],
  sign_up: false,
  shuffle: false,
  best_of: 1,
  third_place: false,
  single_final: false,
};

/** @param {League} league */
export async function openPlanner(league) {
  const stage = await stageFields(league, []);
  const playoffs = playoffFields(stage.format);
  /** @param {string} pointer */
  const inForm = (pointer) =>
    pointer.replace("#/stages/0/", "#/").replace("#/stages/1/", "#/playoffs/");

  /** @param {TypedStage & {playoffs?: TypedPlayoffs}} typed */
  async function onSubmit(typed) {
    const first = { ...(await stage.read(typed)), name: formatName(stage.format.value) };
    const body = { name: typed.name, stages: [first, ...playoffStages(typed.playoffs, first)] };
    const { id } = await league.send("POST", "/seasons", body).catch(renamePointers(inForm));
    league.go({ view: first.sign_up ? "entries" : "season", id });
  }
  const name = field("Name", textInput("name", "", { required: true, autofocus: true }));
  openForm("Plan an event", { action: "Draw it up", onSubmit }, name, stage.fields, playoffs);
}

/**
 * @param {League} league
 * @param {Season} season
 */
export async function openNewStage(league, season) {
  const stage = await stageFields(league, season.stages);
  /** @param {TypedStage} typed */
  async function onSubmit(typed) {
    const body = { ...(await stage.read(typed)), name: typed.name };
    const { stages } = await league.send("POST", route("seasons", season.id, "stages"), body);
    league.go({ view: "season", id: season.id, stage: stages.at(-1)?.number });
  }
  const name = field("Name", textInput("name", "", { required: true, placeholder: "Playoffs" }));
  openForm("Add a stage", { action: "Add it", onSubmit }, name, stage.fields);
}

/**
 * Opens the form for a stage's name and settings.
 * @param {ShownStage} shown
 */
export async function openStageChange(shown) {
  const { league, stage } = shown;
  const options = await stageOptions(league, stage);
  options.showFor(stage.format);
  const mayRequalify = stage.qualify && ["waiting", "scheduled"].includes(stage.status);
  /** @param {TypedStage} typed */
  async function onSubmit(typed) {
    const qualify = stage.qualify &&
      typed.qualify && { from: stage.qualify.from, ...withoutEmpty(typed.qualify) };
    const settings = { name: typed.name, qualify, ...(await options.read(typed)) };
    await changeStage(shown, differences(stage, settings, DEFAULTS));
  }
  openForm(
    "Change this stage",
    { action: "Save", onSubmit },
    field("Name", textInput("name", stage.name, { required: true })),
    mayRequalify && h("fieldset", h("legend", "Who qualifies"), qualifyFields(stage.qualify ?? {})),
    options,
  );
}

/**
 * Opens the form that plans a stage afresh, before it has begun.
 * @param {ShownStage} shown
 */
export async function openReplan(shown) {
  const { league, season, stage } = shown;
  const earlier = season.stages.slice(0, season.stages.indexOf(stage));
  const { fields, read } = await stageFields(league, earlier, stage);
  /** @param {TypedStage} typed */
  async function onSubmit(typed) {
    const settings = await read(typed);
    const unticked = Object.entries(FORMAT_DEFAULTS).filter(
      ([name]) => !Reflect.get(typed, name) && !Reflect.get(settings, name),
    );
    const defaults = { ...DEFAULTS, ...Object.fromEntries(unticked) };
    await changeStage(shown, differences(stage, settings, defaults));
  }
  openForm("Change the format or who plays", { action: "Draw it again", onSubmit }, fields);
}

/**
 * Picks the settings that differ from the stage's. One that was emptied goes back to its default.
 * @param {Stage} stage
 * @param {StageChange} settings
 * @param {Record<string, unknown>} defaults
 */
function differences(stage, settings, defaults) {
  /** @type {Record<string, unknown>} */
  const wanted = { ...settings };
  for (const name in defaults) if (Reflect.get(stage, name)) wanted[name] ??= defaults[name];
  const changed = Object.entries(wanted).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(stage, name)),
  );
  return Object.fromEntries(changed);
}

/**
 * Builds all of a stage's fields but its name, and `read`, which makes a stage of them.
 * @param {League} league
 * @param {Stage[]} earlier
 * @param {Stage} [stage] The stage as it is, when it is being changed.
 */
async function stageFields(league, earlier, stage) {
  const [roster, options] = await Promise.all([league.roster(), stageOptions(league, stage ?? {})]);
  const entrants = entrantFields(roster, earlier, stage);
  const first = roster.player.length && !roster.team.length ? ROTATING : "round_robin";
  const usual = stage?.format ?? (earlier.length ? "single_elimination" : first);
  const choices = Object.keys(FORMATS).map((name) => [name, formatName(name)]);
  const format = select("format", choices, usual, { onchange: show });
  const about = h("span");
  function show() {
    about.textContent = FORMATS[format.value][1];
    entrants.showFor(format.value);
    options.showFor(format.value);
  }
  show();
  // Open play with no start would count every game that the league has ever had.
  const opened = stage?.starts_at ?? new Date().toISOString().replace(/\.\d+/, "");

  /**
   * @param {TypedStage} typed
   * @returns {Promise<StageChange>}
   */
  async function read(typed) {
    const plan = {
      format: typed.format,
      shuffle: typed.shuffle || undefined,
      ...entrants.read(typed),
      ...(await options.read(typed)),
    };
    return plan.format === "open" ? { ...plan, starts_at: plan.starts_at ?? opened } : plan;
  }
  return { format, fields: [field("Format", format, about), entrants, options], read };
}

/**
 * Builds the fields for the stage that most events end with. Any other can be added afterwards.
 * @param {HTMLSelectElement} format The first stage's.
 */
function playoffFields(format) {
  const kind = select("playoffs/format", [], "", { onchange: showPlaces });
  const top = numberInput("playoffs/qualify/top", USUAL_QUALIFIERS, { min: 2, required: true });
  const places = field("For the top", top);
  const element = h("div.row", field("Then playoffs", kind), places);
  function showPlaces() {
    offer(places, !kind.disabled && kind.value);
  }
  function show() {
    const formats =
      format.value === ROTATING ? [ROTATING] : Object.keys(FORMATS).filter(isKnockout);
    const options = formats.map((name) => new Option(formatName(name), name));
    kind.replaceChildren(new Option("None", ""), ...options);
    offer(element, !isKnockout(format.value));
    showPlaces();
  }
  format.addEventListener("change", show);
  show();
  return element;
}

/**
 * Makes the playoffs, if any were chosen, in the same room and under the same rules.
 * @param {TypedPlayoffs | undefined} typed
 * @param {StageChange} first
 */
function playoffStages(typed, { name, by, preset, rules, tables, first_table }) {
  if (!typed?.format) return [];
  const qualify = { from: name, ...typed.qualify };
  return [
    { name: "Playoffs", format: typed.format, qualify, by, preset, rules, tables, first_table },
  ];
}
