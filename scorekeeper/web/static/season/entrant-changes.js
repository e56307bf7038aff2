// The organiser's changes to who plays: a late entry, a withdrawal, a swap, and the seeds.
// The server cannot see a table that scores on paper, so by default the present round is kept.

/** @import { Fixture, Stage } from "../client/openapi.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { picker } from "../league/inputs.js";
import { addTeam, findOrAdd } from "../league/new-members.js";
import { readTeam } from "../league/roster-lines.js";
import { byName, choicesOf, route, withoutRetired } from "../league/session.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, offer, select, textInput } from "../shared/forms.js";
import { unitOf } from "./entrant-fields.js";
import { isOnSide } from "./fixtures.js";
import { changeAfterPreview, changeStage } from "./preview.js";
import { entrantChoices } from "./shown-stage.js";
import { isKnockout } from "./words.js";

/** @typedef {"after_round" | "now" | "redraw"} Timing */

const SOMEONE_NEW = "new";

/** @param {string[][]} choices */
const whoInput = (choices) =>
  select("entrant_id", [["", "Choose…"], ...choices], "", { required: true });

/**
 * Turns a chosen timing into a request's flags.
 * @param {Timing} [when]
 */
const flagsFor = (when = "now") => (when === "now" ? {} : { [when]: true });

/**
 * Lists the ways in which a newcomer can join a stage, the gentlest first. There may be none.
 * @param {Stage} stage
 * @returns {[Timing, string][]}
 */
export function waysToJoin({ format, status, field }) {
  if (!["scheduled", "in_progress"].includes(status) || !field.length) return [];
  if (format === "manual") return [];
  if (format === "open") return [["now", "Now"]];
  /** @type {[Timing, string][]} */
  const redraw = status === "scheduled" ? [["redraw", "Now, and draw every table again"]] : [];
  if (!isKnockout(format)) return [["after_round", "From the next round"], ...redraw];
  const hasBye = !Number.isInteger(Math.log2(field.length));
  if (!hasBye) return redraw;
  return [
    ["after_round", "In place of a bye, moving no table"],
    ["now", "In place of a bye, even if a table moves"],
    ...redraw,
  ];
}

/**
 * Builds the fields for how a newcomer joins, and `enter`, which previews and makes the entry.
 * @param {ShownStage} shown
 */
export function joiningFields({ league, season, stage }) {
  const groups = stage.groups?.map(({ name }) => [name, name]) ?? [];
  const fields = [
    groups.length > 0 && field("Group", select("group", [["", "The smallest"], ...groups])),
    stage.format !== "open" && field("When", select("when", waysToJoin(stage))),
  ];
  /** @type {(entrant_id: string, typed: {group?: string, when?: Timing}) => Promise<void>} */
  const enter = (entrant_id, { group, when }) => {
    const path = route("seasons", season.id, "stages", stage.number, "enter");
    const body = { entrant_id, group: group || undefined, ...flagsFor(when) };
    return changeAfterPreview(league, "POST", path, body);
  };
  return { fields, enter };
}

/** @param {ShownStage} shown */
export async function openLateEntry(shown) {
  const { league, season, stage } = shown;
  const unit = unitOf(stage.by);
  const taken = [...stage.field, ...season.withdrawn].map(({ entrant_id }) => entrant_id);
  const others = withoutRetired((await league.roster())[unit]).filter(
    ({ id }) => !taken.includes(id),
  );
  const who = whoInput([...choicesOf(others), [SOMEONE_NEW, `A new ${unit}`]]);
  const placeholder = unit === "team" ? "Aces: Ada and Cy" : null;
  const name = field("Name", textInput("name", "", { required: true, placeholder }));
  const showName = () => offer(name, who.value === SOMEONE_NEW);
  if (!others.length) who.value = SOMEONE_NEW;
  who.onchange = showName;
  showName();
  const { fields, enter } = joiningFields(shown);

  /** @param {{entrant_id: string, name?: string, group?: string, when?: Timing}} typed */
  async function onSubmit({ entrant_id, name, ...typed }) {
    if (name === undefined) return enter(entrant_id, typed);
    const added =
      unit === "team" ? addTeam(league, readTeam(name)) : findOrAdd(league, unit, { name });
    return enter(await added, typed);
  }
  openForm(
    "Take a late entry",
    { action: "Enter them", onSubmit },
    field("Who", who),
    name,
    fields,
  );
}

/** @param {ShownStage} shown */
export function openWithdrawal({ league, season, stage }) {
  // Someone who is leaving after this round can still be withdrawn at once.
  const gone = season.withdrawn.flatMap((each) => (each.after_round ? [] : each.entrant_id));
  const staying = stage.field.filter(({ entrant_id }) => !gone.includes(entrant_id));
  const timings = [
    ["after_round", "After this round, whose tables stay as they are"],
    ["now", "Now, without playing in this round"],
    ...(stage.status === "scheduled" ? [["redraw", "Now, and draw every table again"]] : []),
  ];
  /** @param {{entrant_id: string, when?: Timing}} typed */
  const onSubmit = ({ entrant_id, when }) => {
    const path = route("seasons", season.id, "withdraw");
    return changeAfterPreview(league, "POST", path, { entrant_id, ...flagsFor(when) });
  };
  openForm(
    `Withdraw a ${stage.by}`,
    { action: "Withdraw them", onSubmit, danger: true },
    h("p", "The games that they have played still count."),
    field("Who", whoInput(entrantChoices(staying.sort(byName)))),
    stage.format !== "open" && field("When", select("when", timings)),
  );
}

/** @param {ShownStage} shown */
export function openReinstatement({ league, season }) {
  /** @param {{entrant_id: string}} body */
  const onSubmit = (body) =>
    changeAfterPreview(league, "POST", route("seasons", season.id, "reinstate"), body);
  const who = field("Who", whoInput(entrantChoices(season.withdrawn)));
  openForm("Take back a withdrawal", { action: "Bring them back", onSubmit }, who);
}

/** @param {ShownStage} shown */
export function openSeeds(shown) {
  const { season, stage } = shown;
  const source = season.stages.find(({ name }) => name === stage.qualify?.from);
  const choices = [...new Map(entrantChoices([...stage.field, ...(source?.field ?? [])]))];
  const hint = `Best seed first. ${isKnockout(stage.format) ? "The best get any byes." : ""}`;
  const seeded = stage.field.map(({ entrant_id }) => entrant_id);
  const seeds = picker("Seeds", choices, seeded, { ordered: true, hint });
  const onSubmit = () => changeStage(shown, { seeds: seeds.read() });
  openForm("Change the seeds", { action: "Draw it again", onSubmit }, seeds);
}

/**
 * Lists who could change places with someone at this fixture: those of its round and part of the
 * draw whose own table has not started.
 * @param {Stage} stage
 * @param {Fixture} fixture
 * @param {Fixture[]} round
 */
export function swapPartners(stage, fixture, round) {
  // With rotating partners, two at one table can change partners.
  const mayShare = stage.format === "rotating_partners";
  const sides = round
    .filter(({ group, bracket }) => group === fixture.group && bracket === fixture.bracket)
    .filter(({ game_id, status }) => !game_id && status !== "cancelled")
    .filter(({ id }) => mayShare || id !== fixture.id)
    .flatMap((other) => other.sides);
  return stage.field.filter((entrant) => sides.some((side) => isOnSide(entrant, side)));
}

/**
 * @param {ShownStage} shown
 * @param {Fixture} fixture
 * @param {Stage["field"]} partners
 */
export function openSwap({ league, season, stage }, { round, sides }, partners) {
  const here = stage.field.filter((entrant) => sides.some((side) => isOnSide(entrant, side)));
  const elsewhere = partners.find((entrant) => !here.includes(entrant))?.entrant_id;
  /** @param {{entrants: string[]}} typed */
  const onSubmit = ({ entrants }) => {
    const path = route("seasons", season.id, "stages", stage.number, "swap");
    return changeAfterPreview(league, "POST", path, { round, entrants });
  };
  openForm(
    `A swap in round ${round}`,
    { action: "Swap them", onSubmit },
    field("From this table", select("entrants/0", entrantChoices(here))),
    field("Changes places with", select("entrants/1", entrantChoices(partners), elsewhere)),
  );
}
