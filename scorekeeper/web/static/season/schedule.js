// A stage's fixtures: one round's, or all of one entrant's.

/** @import { Fixture, Stage } from "../client/openapi.js" */
/** @import { Place } from "../league/access.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { readTime, timeInput } from "../league/inputs.js";
import { renamePointers } from "../league/refusals.js";
import { byName, choicesOf, route, withoutRetired } from "../league/session.js";
import { chooser, empty } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, numberInput, select } from "../shared/forms.js";
import { icon } from "../shared/icons.js";
import { dotted, range } from "../shared/words.js";
import { unitOf } from "./entrant-fields.js";
import { fixtureList } from "./fixture-list.js";
import { openFixtureMenu } from "./fixture-menu.js";
import { isOver, roundInPlay } from "./fixtures.js";
import { entrantChoices, readFixtures, roundAt } from "./shown-stage.js";
import { roundName, startText, tableName } from "./words.js";

/**
 * @param {ShownStage} shown
 * @param {Place} place
 */
export async function schedule(shown, place) {
  const { league, stage } = shown;
  const whose = entrantFilter(stage, place);
  const round = roundAt(stage, place);
  const fixtures = await readFixtures(shown, whose ?? { round });
  const entrants = [["", "Every table"], ...entrantChoices([...stage.field].sort(byName))];
  const who = chooser("Whose games", entrants, place.who, (who) => league.go({ ...place, who }));
  const starts = new Set(fixtures.filter(({ sides }) => sides.length > 1).map(startText));
  const sharedStart = !whose && starts.size === 1 && [...starts][0];
  /** @param {Fixture} fixture */
  const about = (fixture) =>
    dotted(
      whose && roundName(fixture),
      tableName(fixture),
      fixture.group,
      !sharedStart && startText(fixture),
    );
  const isManual = stage.format === "manual";
  const mayAdd = isManual && league.isAdmin && !stage.closed;
  const add = () => openNewFixture(shown, round);
  return h(
    "section.stack.tight",
    h("div.aside", h("h3.label", "Schedule"), mayAdd && action("Add a game", add)),
    h("div.filters", !whose && roundChooser(shown, round, place), who),
    !whose && fixtures.length > 0 && h("p.hint", dotted(sharedStart, progress(fixtures))),
    fixtures.length > 0 && fixtureList(fixtures, about, (each) => openFixtureMenu(shown, each)),
    !fixtures.length &&
      (isManual
        ? empty("No games yet", "The organiser adds them one by one, or imports a schedule.")
        : empty("Not drawn yet", "This round is drawn when the one before it ends.")),
  );
}

/**
 * Builds the query for the fixtures of the entrant that a place names, if it names one.
 * @param {Stage} stage
 * @param {Place} place
 */
export function entrantFilter(stage, place) {
  const entrant = stage.field.find(({ entrant_id }) => entrant_id === place.who);
  if (!entrant) return undefined;
  return entrant.team_id ? { team: entrant.team_id } : { player: entrant.player_ids?.[0] };
}

/** @param {Fixture[]} fixtures */
function progress(fixtures) {
  const games = fixtures.filter(({ sides }) => sides.length > 1);
  return `Results in: ${games.filter(isOver).length} of ${games.length}`;
}

/**
 * @param {ShownStage} shown
 * @param {number} round
 * @param {Place} place
 */
function roundChooser({ league, stage }, round, place) {
  const last = stage.rounds_planned ?? 1;
  // A link with no round follows the night from each round to the next.
  /** @param {number | string} to */
  const go = (to) => league.go({ ...place, round: Number(to) === roundInPlay(stage) ? null : to });
  /** @type {(label: string, to: number, selector: string) => HTMLElement} */
  const step = (label, to, selector) => {
    const attributes = { "aria-label": label, disabled: to < 1 || to > last };
    return action(icon("back"), () => go(to), selector, attributes);
  };
  const rounds = range(1, last).map((number) => [number, `Round ${number} of ${last}`]);
  return h(
    "div.rounds",
    step("Previous round", round - 1, "button.previous"),
    chooser("Round", rounds, round, go),
    step("Next round", round + 1, "button.next"),
  );
}

/**
 * Opens the form that adds a fixture to a stage whose schedule is the organiser's own.
 * @param {ShownStage} shown
 * @param {number} round
 */
async function openNewFixture({ league, season, stage }, round) {
  const gone = season.withdrawn.map(({ entrant_id }) => entrant_id);
  const members = withoutRetired((await league.roster())[unitOf(stage.by)]);
  const all = new Map([...choicesOf(members), ...entrantChoices(stage.field)]);
  const choices = [...all].filter(([id]) => !gone.includes(id));

  /** @param {{entrants: string[], round: number, table?: number, starts_at: string}} typed */
  async function onSubmit(typed) {
    const path = route("seasons", season.id, "stages", stage.number, "fixtures");
    const entrants = typed.entrants.filter(Boolean);
    const body = { ...typed, entrants, starts_at: readTime(typed.starts_at) };
    const toSecond = renamePointers((pointer) => pointer.replace(/entrants$/, "entrants/1"));
    await league.change("POST", path, body).catch(toSecond);
    league.go({ view: "season", id: season.id, stage: stage.number, round: typed.round });
  }
  openForm(
    "Add a game",
    { action: "Add it", onSubmit },
    field("Who", select("entrants/0", [["", "Choose…"], ...choices], "", { required: true })),
    field("Against", select("entrants/1", [["", "Nobody: a bye"], ...choices], "")),
    h(
      "div.row",
      field("Round", numberInput("round", round, { min: 1, required: true })),
      field("Table", numberInput("table", null, { min: 1 })),
    ),
    field("Starts", timeInput("starts_at")),
  );
}
