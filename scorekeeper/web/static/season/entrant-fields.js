// The fields for who is in a stage: chosen from the roster, signed up, or the best of an earlier stage.

/** @import { QualifyInput, Stage, StageChange } from "../client/openapi.js" */
/** @import { Roster, Unit } from "../league/session.js" */

import { withoutEmpty } from "../league/access.js";
import { picker } from "../league/inputs.js";
import { newRefusal } from "../league/refusals.js";
import { splitTrimmed } from "../league/roster-lines.js";
import { choicesOf, withoutRetired } from "../league/session.js";
import { h } from "../shared/dom.js";
import { checkbox, field, fold, numberInput, offer, select, textInput } from "../shared/forms.js";
import { count } from "../shared/words.js";

// No stage can have these names, since names are trimmed.
const [ROSTER, SIGN_UP] = ["", " "];
const UNITS = [
  ["team", "Teams"],
  ["player", "Players, each alone"],
];

/**
 * Builds the three numbers that say who goes through from an earlier stage.
 * @param {Partial<QualifyInput>} qualify
 */
export function qualifyFields(qualify) {
  /** @type {(label: string, name: "top" | "per_group" | "skip") => HTMLElement} */
  const places = (label, name) =>
    field(label, numberInput(`qualify/${name}`, qualify[name] || null, { min: 0 }));
  return h(
    "div.row.scored",
    places("How many", "top"),
    places("Per group", "per_group"),
    places("Skip the top", "skip"),
  );
}

/**
 * Builds the fields. Their `showFor(format)` shows those that a format can use, and `read` returns
 * their part of a stage.
 * @param {Roster} roster
 * @param {Stage[]} earlier The stages that it may qualify from.
 * @param {Stage} [stage] The stage as it is, when it is being changed.
 */
export function entrantFields(roster, earlier, stage) {
  const sources = [
    ...earlier.map(({ name }) => [name, `The best of ${name}`]),
    [ROSTER, "The roster"],
    [SIGN_UP, "Whoever signs up and comes"],
  ];
  const from = stage ? stage.qualify?.from : earlier.at(-1)?.name;
  const isEmpty = !roster.player.length && !roster.team.length;
  const waitsForEntries = stage ? stage.sign_up && !stage.field.length : isEmpty;
  const chosen = from ?? (waitsForEntries ? SIGN_UP : ROSTER);
  const source = select("qualify/from", sources, chosen, { onchange: show });
  const unit = select("by", UNITS, stage?.by ?? "team", { onchange: show });
  const named = stage?.groups?.map(({ name }) => name).join(", ");
  const groups = textInput("groups", named, { placeholder: "East, West", oninput: show });
  const qualifying = qualifyFields(stage?.qualify ?? { top: 4 });
  const [sourceField, unitField] = [field("Entrants", source), field("Between", unit)];
  const groupField = field("Groups", groups, "Their names, with commas; or empty for none.");
  const shuffle = checkbox("shuffle", stage?.shuffle);
  const shuffleField = field("Draw at random", shuffle, "Otherwise, by the order of the seeds.");
  const listing = h("div");
  let format = "";
  /** @type {Unit | undefined} */
  let listedUnit = stage?.field.length ? unitOf(stage.by) : undefined;
  let readTicked = () => stage?.field.map(({ entrant_id }) => entrant_id) ?? [];
  /** Each entrant's group, once someone has chosen it. */
  const groupOf = new Map(stage?.field.map(({ entrant_id, group }) => [entrant_id, group]));
  /** @type {Map<string, HTMLSelectElement>} */
  const groupChoosers = new Map();

  const groupNames = () => (groups.disabled ? [] : splitTrimmed(groups.value, ","));

  const sourceStage = () => earlier.find(({ name }) => !source.disabled && name === source.value);

  function chosenUnit() {
    if (format === "rotating_partners") return "player";
    return unitOf(sourceStage()?.by ?? unit.value);
  }

  /** Lists the roster, and any pair or retired member who is in the stage already. */
  function choices() {
    const entered = stage?.by === chosenUnit() ? stage.field : [];
    const all = [
      ...choicesOf(withoutRetired(roster[chosenUnit()])),
      ...choicesOf(entered.map(({ entrant_id, name }) => ({ id: entrant_id, name }))),
    ];
    return [...new Map(all)];
  }

  /**
   * Builds the choice of an entrant's group. Entrants are dealt into the groups in turn at first.
   * @type {(id: string, name: string, at: number) => HTMLSelectElement}
   */
  function groupChooser(id, name, at) {
    const names = groupNames();
    const chosen = names.find((each) => each === groupOf.get(id)) ?? names[at % names.length];
    const options = names.map((each) => [each, each]);
    const chooser = select(null, options, chosen, { "aria-label": `Group of ${name}` });
    chooser.onchange = () => groupOf.set(id, chooser.value);
    groupChoosers.set(id, chooser);
    return chooser;
  }

  function show() {
    // An organiser's own schedule takes its entrants from the games that are added to it.
    offer(sourceField, format !== "manual");
    for (const option of source.options)
      option.disabled = option.value === SIGN_UP && format === "open";
    if (source.selectedOptions[0].disabled) source.value = ROSTER;
    offer(qualifying, sourceStage());
    offer(unitField, !sourceStage() && format !== "rotating_partners");
    offer(groupField, ["round_robin", "open"].includes(format));
    offer(shuffleField, source.value !== SIGN_UP && !["open", "manual"].includes(format));
    listing.hidden = source.disabled || source.value !== ROSTER;
    const [by, members] = [chosenUnit(), choices()];
    const ticked = listedUnit === by ? readTicked() : members.map(([id]) => id);
    const options = groupNames().length
      ? { beside: groupChooser }
      : { ordered: true, hint: "Best seed first, where that matters." };
    const list = picker("Entrants", members, ticked, options);
    [listedUnit, readTicked] = [by, list.read];
    const tally = h("span.tag");
    const countTicked = () => {
      tally.textContent = count(list.read().length, by);
    };
    countTicked();
    list.onclick = countTicked;
    const folded = fold(["Who plays ", tally], list);
    folded.open = Boolean(listing.querySelector("details")?.open);
    listing.replaceChildren(
      members.length ? folded : h("p.notice", `The roster has no ${by}s yet.`),
    );
  }

  /**
   * @param {{qualify?: QualifyInput}} typed
   * @returns {StageChange}
   */
  function read({ qualify }) {
    const [by, names] = [chosenUnit(), groupNames()];
    if (source.disabled) return { by };
    const dealt = names.length ? names.map((name) => ({ name })) : undefined;
    if (source.value === SIGN_UP) return { by, sign_up: true, groups: dealt };
    if (source.value !== ROSTER) {
      return { by, qualify: { from: source.value, ...withoutEmpty(qualify ?? {}) }, groups: dealt };
    }
    const entrants = readTicked();
    if (names.length) {
      /** @param {string} name */
      const inGroup = (name) => entrants.filter((id) => groupChoosers.get(id)?.value === name);
      return { by, groups: names.map((name) => ({ name, entrants: inGroup(name) })) };
    }
    // Open play that names nobody also takes those who join the league later.
    if (format === "open" && entrants.length === choices().length) return { by };
    // To the API, no entrants would mean the whole roster.
    if (entrants.length) return { by, entrants };
    throw newRefusal(`Nobody is entered. This format needs ${by}s from the roster.`);
  }

  /** @param {string} chosen */
  function showFor(chosen) {
    format = chosen;
    show();
  }

  const element = h(
    "div.stack",
    sourceField,
    qualifying,
    unitField,
    groupField,
    listing,
    shuffleField,
  );
  return Object.assign(element, { read, showFor });
}

/** @type {(by: string) => Unit} */
export const unitOf = (by) => (by === "player" ? "player" : "team");
