// The organiser's menu for an event.

/** @import { ShownStage } from "./shown-stage.js" */

import { openRenaming } from "../league/inputs.js";
import { route } from "../league/session.js";
import { openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { openCallTime, openClock } from "./clock-controls.js";
import {
  openLateEntry,
  openReinstatement,
  openSeeds,
  openWithdrawal,
  waysToJoin,
} from "./entrant-changes.js";
import { openNewStage, openReplan, openStageChange } from "./planner.js";
import { changeStage } from "./preview.js";

/** @typedef {[string, (shown: ShownStage) => unknown] | false | undefined} Item */

/** @param {ShownStage} shown */
export function openOrganising(shown) {
  const { league, season, stage } = shown;
  const isOn = ["scheduled", "in_progress"].includes(stage.status);
  const isUnplayed = ["waiting", "scheduled"].includes(stage.status);
  const hasTables = isOn && stage.format !== "open";
  const hasEntrants = stage.field.length > 0;
  const maySeed = stage.status === "scheduled" && hasEntrants && stage.format !== "manual";
  const feedsAnother = season.stages.some(({ qualify }) => qualify?.from === stage.name);
  /** @type {Item[]} */
  const items = [
    hasTables && ["Start the clock", openClock],
    hasTables && stage.status === "in_progress" && ["Call time", openCallTime],
    waysToJoin(stage).length > 0 && ["Take a late entry", openLateEntry],
    isOn && hasEntrants && [`Withdraw a ${stage.by}`, openWithdrawal],
    season.withdrawn.length > 0 && ["Take back a withdrawal", openReinstatement],
    season.status !== "finished" && [
      "Sign-up and check-in",
      () => league.go({ view: "entries", id: season.id }),
    ],
    maySeed && !stage.groups?.length && ["Change the seeds", openSeeds],
    isUnplayed && ["Change the format or who plays", openReplan],
    ["Change this stage", openStageChange],
    isOn && ["Close this stage", confirmClosing],
    stage.closed && ["Open this stage again", confirmReopening],
    ["Add a stage", () => openNewStage(league, season)],
    season.stages.length > 1 &&
      isUnplayed &&
      !feedsAnother && ["Remove this stage", confirmRemoval],
    ["History of this event", () => league.go({ view: "history", season: season.id })],
    ["Rename the event", openRename],
    ["Delete the event", confirmDeletion],
  ];
  openMenu(
    "Organise",
    items.map((item) => item && [item[0], () => item[1](shown)]),
    h("p.hint", "For a result, a no-show, a substitute or a swap, tap the game itself."),
  );
}

/** @param {ShownStage} shown */
function confirmClosing(shown) {
  const text =
    "Games that have not started are not played, and the standings decide it. " +
    "You can open it again.";
  const close = () => changeStage(shown, { closed: true });
  confirmThen(`Close ${shown.stage.name}?`, text, "Close it", close);
}

/** @param {ShownStage} shown */
function confirmReopening(shown) {
  const onSubmit = () => changeStage(shown, { closed: false });
  const text = h("p", "The games that were not played go back on the schedule.");
  openForm(`Open ${shown.stage.name} again?`, { action: "Open it", onSubmit }, text);
}

/** @param {ShownStage} shown */
function confirmRemoval({ league, season, stage }) {
  confirmThen(`Remove ${stage.name}?`, "No result has been reported in it.", "Remove it", () =>
    league.change("DELETE", route("seasons", season.id, "stages", stage.number)),
  );
}

/** @param {ShownStage} shown */
function openRename({ league, season }) {
  openRenaming("Rename the event", season.name, (body) =>
    league.change("PATCH", route("seasons", season.id), body),
  );
}

/** @param {ShownStage} shown */
function confirmDeletion({ league, season }) {
  const text =
    "Its schedule, sign-up list and links are gone for good. The games played stay in the league.";
  confirmThen("Delete the event?", text, "Delete it", async () => {
    await league.send("DELETE", route("seasons", season.id), undefined, {
      version: season.version,
    });
    league.go({ view: "seasons" });
  });
}
