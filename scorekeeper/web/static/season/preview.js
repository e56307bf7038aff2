// Shows the organiser who would move, before a change to the draw is made.

/** @import { FixtureMove, Season } from "../client/openapi.js" */
/** @import { League } from "../league/session.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { ask } from "../league/inputs.js";
import { newRefusal } from "../league/refusals.js";
import { route } from "../league/session.js";
import { h } from "../shared/dom.js";
import { fold } from "../shared/forms.js";
import { count } from "../shared/words.js";

const SHOWN_AT_FIRST = 6;

/**
 * Tries a write without saving it, and asks first if it would change any fixture.
 * @param {League} league
 * @param {"POST" | "PATCH"} method
 * @param {string} path
 * @param {object} body
 */
export async function changeAfterPreview(league, method, path, body) {
  const tried = await league.request(method, path, { body, query: { dry_run: true } });
  const { changes = [], changes_left_out = 0 } = /** @type {Season} */ (tried);
  const content = describe(changes, changes_left_out);
  if (changes.length && !(await ask("What would change", content, "Make the change"))) {
    throw newRefusal("Nothing was changed.");
  }
  await league.change(method, path, body);
}

/**
 * Changes a stage's settings, after a preview.
 * @param {ShownStage} shown
 * @param {object} settings
 */
export function changeStage({ league, season, stage }, settings) {
  const path = route("seasons", season.id, "stages", stage.number);
  return changeAfterPreview(league, "PATCH", path, settings);
}

/**
 * @param {FixtureMove[]} changes
 * @param {number} leftOut
 */
function describe(changes, leftOut) {
  /** @param {FixtureMove[]} some */
  const list = (some) =>
    h(
      "ul.lines.changes",
      some.map(({ text }) => h("li", text)),
    );
  const inPlay = changes.filter(({ in_play }) => in_play);
  const later = changes.filter(({ in_play }) => !in_play);
  const rest = later.slice(SHOWN_AT_FIRST);
  const cards = changes.filter(({ link_ends }) => link_ends).length;
  return [
    inPlay.length > 0
      ? [
          h("p.notice", `This changes ${count(inPlay.length, "game")} that may be under way.`),
          list(inPlay),
          later.length > 0 && h("h3.label", "Later"),
        ]
      : h("p", "Nobody who is playing now is moved."),
    list(later.slice(0, SHOWN_AT_FIRST)),
    rest.length > 0 &&
      fold(`${rest.length + leftOut} more`, list(rest), leftOut > 0 && `And ${leftOut} others.`),
    cards > 0 &&
      h(
        "p.hint",
        `If you printed table cards, ${cards} will need printing again. `,
        "Each team's or player's own link keeps working.",
      ),
  ];
}
