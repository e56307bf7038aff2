// Fixtures as a list of small cards.

/** @import { Fixture } from "../client/openapi.js" */

import { scoreLines } from "../league/widgets.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { winnerOf } from "./fixtures.js";
import { substitutesText } from "./words.js";

/**
 * The tag for each status that has one: its text, and its colour's class.
 * @type {Record<string, string[]>}
 */
const TAGS = {
  in_progress: ["Playing", "live"],
  disputed: ["Disputed", "alert"],
  abandoned: ["Abandoned"],
  bye: ["Bye"],
  walkover: ["Walkover"],
  cancelled: ["Not played"],
};

/** @param {Fixture} fixture */
export function statusTag({ status, clash }) {
  const [text, kind] = clash ? ["To be checked", "alert"] : (TAGS[status] ?? []);
  return text ? h("span.tag", { class: kind }, text) : null;
}

/**
 * Builds a list of fixtures, each a button.
 * @param {Fixture[]} fixtures
 * @param {(fixture: Fixture) => string} about Gives the line above a fixture's sides.
 * @param {(fixture: Fixture) => unknown} open
 */
export function fixtureList(fixtures, about, open, selector = "ul.matches") {
  const items = fixtures.map((fixture) => {
    const substitutes = substitutesText(fixture);
    const content = [
      h("span.match-top", h("span.clip", about(fixture)), statusTag(fixture)),
      scoreLines(fixture.sides, winnerOf(fixture)),
      substitutes && h("small.hint", substitutes),
    ];
    const button = action(content, () => open(fixture), "button.match", { class: fixture.status });
    return h("li", { "data-key": fixture.id }, button);
  });
  return h(selector, items);
}
