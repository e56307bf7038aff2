// A knockout, drawn from its first round on the left to its final on the right.

/** @import { Fixture } from "../client/openapi.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { h } from "../shared/dom.js";
import { dotted } from "../shared/words.js";
import { fixtureList } from "./fixture-list.js";
import { bracketRounds, isToPlay, joinOf } from "./fixtures.js";
import { readFixtures } from "./shown-stage.js";
import { BRACKET_PARTS, roundName, startText, tableName } from "./words.js";

// A bracket of up to this many games fits a laptop's screen, and needs no list above it.
const SMALL_BRACKET = 8;

/**
 * Builds a knockout's games that are due, and its bracket.
 * @param {ShownStage} shown
 * @param {(fixture: Fixture) => unknown} open Called when a game is tapped.
 */
export async function knockout(shown, open) {
  const fixtures = await readFixtures(shown);
  const isDouble = shown.stage.format === "double_elimination";

  const parts = Object.entries(BRACKET_PARTS).map(([name, title]) => {
    const rounds = bracketRounds(fixtures.filter((fixture) => fixture.bracket === name));
    if (!rounds.length) return null;
    const columns = rounds.map((round, at) =>
      h(
        "div.bracket-round",
        { class: joinOf(round, rounds[at + 1]) },
        h("h3.label.clip", roundName(round[0])),
        fixtureList(round, whereAndWhen, open, "ul"),
      ),
    );
    const label = isDouble || name !== "winners" ? title : "Bracket";
    return h(
      "section.stack.tight",
      { "data-key": name },
      isDouble && h("h3", title),
      h("div.bracket", { role: "group", "aria-label": label }, columns),
    );
  });

  // The games that are being played are usually off the side of the screen, or far apart.
  const due = fixtures.filter(isToPlay).sort((a, b) => (a.table ?? 0) - (b.table ?? 0));
  /** @type {(title: string, some: Fixture[]) => HTMLElement | false} */
  const listed = (title, some) =>
    some.length > 0 &&
    h(
      "section.due.stack.tight",
      { "data-key": title, class: fixtures.length <= SMALL_BRACKET && "phone-only" },
      h("h3.label", title),
      fixtureList(some, (each) => dotted(tableName(each), roundName(each), startText(each)), open),
    );
  const waiting = fixtures.filter(({ waiting_for_table }) => waiting_for_table);
  const called = due.filter(({ waiting_for_table }) => !waiting_for_table);
  return [listed("To play now", called), listed("Up next", waiting), parts];
}

/** @param {Fixture} fixture */
const whereAndWhen = (fixture) =>
  dotted(tableName(fixture), fixture.sides.length > 1 && startText(fixture));
