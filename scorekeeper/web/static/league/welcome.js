// What a league shows until its first game.

/** @import { Child } from "../shared/dom.js" */
/** @import { League } from "./session.js" */

import { openPlanner } from "../season/planner.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { openFinalScore, openNewGame } from "./new-game.js";
import { openSharing } from "./sharing.js";
import { empty, heading } from "./widgets.js";

/** @param {League} league */
export function welcome(league) {
  if (!league.mayScore) {
    return empty("No games yet", "The standings will appear here, live, as games end.");
  }
  /** @type {(title: string, text: string, run: () => unknown) => Child} */
  const step = (title, text, run) =>
    action([h("strong", title), h("span.hint", text)], run, "button.tile");
  const { isAdmin } = league;
  return [
    heading("Get started"),
    h(
      "div.tiles",
      step("Start a game", "Score it hand by hand. New names join the roster.", () =>
        openNewGame(league),
      ),
      step("Enter a final score", "For a game that was scored on paper.", () =>
        openFinalScore(league),
      ),
      step("Add players and teams", "Type or paste the whole list.", () =>
        league.go({ view: "roster" }),
      ),
      isAdmin && [
        step("Plan an event", "A season or one night, with tables and a champion.", () =>
          openPlanner(league),
        ),
        step("Import a spreadsheet", "Past results or a roster, with a preview.", () =>
          league.go({ view: "import" }),
        ),
      ],
      step("Invite the others", "A link to watch, or one to keep score.", () =>
        openSharing(league),
      ),
    ),
  ];
}
