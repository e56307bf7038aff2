// The league's players and teams.

/** @import { Child } from "../shared/dom.js" */
/** @import { League, Member, Roster, Unit } from "./session.js" */

import { acting, action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import { count } from "../shared/words.js";
import { openMemberMenu } from "./member-menu.js";
import { openNewPlayers, openNewTeams } from "./new-members.js";
import { route, withoutRetired } from "./session.js";
import { heading, memberLink } from "./widgets.js";

/**
 * For each list: its title, what adds to it, and a hint while it is empty.
 * @type {Record<Unit, [string, (league: League) => void, string]>}
 */
const KINDS = {
  player: ["Players", openNewPlayers, "Naming someone in a game also adds them."],
  team: ["Teams", openNewTeams, "A pair counts in the standings without one. An event needs them."],
};

/** @param {League} league */
export async function rosterView(league) {
  const roster = await league.roster();
  const sections = await Promise.all([
    section(league, roster, "player"),
    section(league, roster, "team"),
  ]);
  return h("div.halves", sections);
}

/**
 * @param {League} league
 * @param {Roster} roster
 * @param {Unit} by
 */
async function section(league, roster, by) {
  const [title, openNew, hint] = KINDS[by];
  const merged = league.isAdmin ? (await league.list(`/${by}s`, { merged: true })).items : [];
  const playing = withoutRetired(roster[by]);
  const retired = roster[by].filter((member) => member.retired);
  const names = new Map([...roster.player, ...roster.team].map(({ id, name }) => [id, name]));

  /** @param {Member} member */
  function line(member) {
    const players = member.player_ids?.map((id) => names.get(id)).join(" & ");
    const change = acting(() => openMemberMenu(league, by, member));
    return h(
      "li",
      { "data-key": member.id },
      h(
        "div",
        memberLink(league, { name: member.name, [`${by}_id`]: member.id }),
        players && players !== member.name ? h("p.hint", players) : null,
      ),
      league.isAdmin && iconButton("pencil", `Change ${member.name}`, change),
    );
  }

  /** @param {Member} member */
  function mergedLine({ id, name, merged_into }) {
    const undo = () => league.change("DELETE", route(`${by}s`, id, "merge"));
    const into = h("p.hint", `Now ${names.get(merged_into ?? "") ?? "part of another"}`);
    const label = { "aria-label": `Undo the merge of ${name}` };
    return h("li", h("div", h("bdi", name), into), action("Undo", undo, "button.quiet", label));
  }

  /** @type {(text: string, lines: Child[]) => Child} */
  const folded = (text, lines) =>
    lines.length > 0 &&
    h(
      "details.fold",
      { "data-key": text },
      h("summary", `${lines.length} ${text}`),
      h("ul.lines", lines),
    );
  return h(
    "section.stack.tight",
    heading(title, league.mayScore && action(`Add ${by}s`, () => openNew(league))),
    h(
      "div.card.listing",
      h("p.hint", playing.length ? count(playing.length, by) : `No ${by}s yet. ${hint}`),
      h("ul.lines", playing.map(line)),
      folded("retired", retired.map(line)),
      folded("merged", merged.map(mergedLine)),
    ),
  );
}
