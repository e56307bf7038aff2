// What an organiser can do to a player or a team.

/** @import { League, Member, Unit } from "./session.js" */

import { openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";
import { openRenaming, picker } from "./inputs.js";
import { choicesOf, route } from "./session.js";

/**
 * @param {League} league
 * @param {Unit} by
 * @param {Member} member
 */
export async function openMemberMenu(league, by, member) {
  const [roster, unused] = await Promise.all([
    league.roster(),
    league.list(`/${by}s`, { unused: true }),
  ]);
  const isUnused = unused.items.some(({ id }) => id === member.id);
  const path = route(`${by}s`, member.id);
  /** @param {object} body */
  const change = (body) => league.change("PATCH", path, body);
  const others = roster[by].filter(({ id }) => id !== member.id);

  function rename() {
    const ifEmpty = by === "team" && "Left empty, it is named after its players.";
    openRenaming("Rename", member.name, change, ifEmpty);
  }

  function changePlayers() {
    const own = member.player_ids ?? [];
    const choices = choicesOf(
      roster.player.filter(({ id, retired }) => !retired || own.includes(id)),
    );
    const hint = "The first two are its pair, and any others its substitutes.";
    const players = picker("Players", choices, own, { ordered: true, hint });
    const onSubmit = () => change({ player_ids: players.read() });
    openForm(member.name, { action: "Save", onSubmit }, players);
  }

  function merge() {
    /** @param {{into: string}} body */
    const onSubmit = (body) => league.change("POST", route(`${by}s`, member.id, "merge"), body);
    const into = select("into", [["", "Choose…"], ...choicesOf(others)], "", { required: true });
    openForm(
      "Merge a duplicate",
      { action: "Merge them", onSubmit },
      h(
        "p",
        h("bdi", member.name),
        " leaves the roster, and every result goes to the one that stays. You can undo it.",
      ),
      field("The one that stays", into),
    );
  }

  async function remove() {
    await league.send("DELETE", path);
    league.go({ view: "roster" });
    await league.refresh();
  }

  const unusedText = "This name is in no game, team or event, so nothing else is lost.";
  openMenu(member.name, [
    ["Rename", rename],
    by === "team" && ["Change its players", changePlayers],
    [
      member.retired ? "Bring back" : "Retire, keeping every result",
      () => change({ retired: !member.retired }),
    ],
    others.length > 0 && [`Merge into another ${by}`, merge],
    isUnused && [
      "Delete this name",
      () => confirmThen(`Delete ${member.name}?`, unusedText, "Delete it", remove),
    ],
  ]);
}
