// What needs the organiser's attention, each with the buttons that deal with it.

/** @import { Notice } from "../client/openapi.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { ShownStage } from "./shown-stage.js" */

import { route } from "../league/session.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { openSeeds } from "./entrant-changes.js";
import { openFixtureMenu, openMove } from "./fixture-menu.js";
import { openNewStage } from "./planner.js";

/** @param {ShownStage} shown */
export function notices(shown) {
  return shown.season.notices.map((notice) =>
    h(
      "div.notice.aside",
      // Keyed, so that a tap that is under way cannot land on the next notice's button.
      { "data-key": [notice.kind, notice.fixture_id, notice.late_result].join() },
      h("p", notice.text),
      shown.league.isAdmin && h("div.actions", buttons(shown, notice)),
    ),
  );
}

/**
 * @param {ShownStage} shown
 * @param {Notice} notice
 */
function buttons({ league, season, stage }, notice) {
  const own = season.stages.find(({ name }) => name === notice.stage) ?? stage;
  const shown = { league, season, stage: own };
  const { fixture_id: id = "", late_result: number = 0 } = notice;
  const fixture = () => league.get(route("fixtures", id));
  const open = async () => openFixtureMenu(shown, await fixture());
  const accept = () => league.change("POST", route("fixtures", id, "accept"));
  /** @param {string} resolution */
  const resolveClash = (resolution) =>
    league.change("POST", route("seasons", season.id, "resolve"), {
      resolution,
      fixture_ids: [id],
    });
  /** @param {string} resolution */
  const resolveLate = (resolution) =>
    league.change("POST", route("seasons", season.id, "late_results", number), { resolution });
  const query = () => [action("See the game", open), action("It is right", accept)];
  /** @type {Record<string, () => Child>} */
  const byKind = {
    dispute: () => action("Settle it", open),
    left_behind: () => action("See the game", open),
    clash: () => [
      action("Keep it as played", () => resolveClash("keep")),
      action("Set it aside and redraw", () => resolveClash("replay")),
    ],
    late_result: () => [
      action("Count it", () => resolveLate("count")),
      action("Do not count it", () => resolveLate("dismiss")),
    ],
    unusual_score: query,
    starting_total: query,
    table_taken: () => action("Move it", async () => openMove(league, await fixture())),
    level_at_cut: () => action("Choose the seeds", () => openSeeds(shown)),
    level_at_top: () => action("Add a play-off", () => openNewStage(league, season)),
  };
  return byKind[notice.kind]?.();
}
