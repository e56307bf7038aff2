// The fields for who played a league game: each side's team and people, and perhaps its score.

/** @import { LeagueSide, SideChoiceInput } from "../client/openapi.js" */
/** @import { UsualTotals } from "./score-checks.js" */
/** @import { League, Roster } from "./session.js" */

import { seatsOn } from "../home/seating.js";
import { h, render } from "../shared/dom.js";
import { checkbox, field, fold, select, textInput } from "../shared/forms.js";
import { nameKey, points, range } from "../shared/words.js";
import { ask, totalInput } from "./inputs.js";
import { findOrAdd } from "./new-members.js";
import { newRefusal } from "./refusals.js";
import { unusualSide, usualTotals } from "./score-checks.js";
import { choicesOf, withoutRetired } from "./session.js";

/** @typedef {{players: number, sides: number}} Shape How many people play, on how many sides. */
/** @typedef {{players: {name: string}[], sides?: SideChoiceInput[], winner?: number}} TypedSides */

/**
 * Builds the list of names that a `playerField` suggests. A form needs it once.
 * @param {Pick<Roster, "player">} roster
 */
export function playerList(roster) {
  const options = withoutRetired(roster.player).map(({ name }) => h("option", { value: name }));
  return h("datalist", { id: "players" }, options);
}

/**
 * Builds a field for a player's name. It says when a name is not on the roster, which is how a
 * typing mistake shows before it becomes a player.
 * @param {Pick<Roster, "player">} roster
 * @param {string} label
 * @param {string} name
 * @param {string} value
 */
export function playerField(roster, label, name, value) {
  const note = h("span");
  const attributes = { list: "players", autocapitalize: "words", spellcheck: "false" };
  const input = textInput(name, value, attributes);
  function check() {
    const key = nameKey(input.value);
    const isNew = key && roster.player.every((player) => nameKey(player.name) !== key);
    render(note, isNew && roster.player.length ? "New to the league" : null);
  }
  input.oninput = check;
  /** @param {string} text */
  function fill(text) {
    input.value = text;
    check();
  }
  return Object.assign(field(label, input, note), { fill });
}

/**
 * @param {number} at
 * @param {{total?: number, forfeit?: boolean}} [side]
 */
export function scoreFields(at, side = {}, label = "Final score") {
  return h(
    "div.row.scored",
    field(label, totalInput(`sides/${at}/final_total`, side.total)),
    field("Forfeited", checkbox(`sides/${at}/forfeit`, side.forfeit)),
  );
}

/**
 * Builds the choice of a winner, folded away unless one has been named.
 * @param {string[]} names
 * @param {number} [named]
 */
export function winnerField(names, named) {
  const winner = select("winner", [["", "The highest score"], ...names.entries()], named ?? "");
  const hint = "If nobody remembers the score, leave it empty and say who won.";
  const folded = fold("A tie, another winner, or no score", field("Winner", winner, hint));
  return Object.assign(folded, { open: named !== undefined });
}

/**
 * Asks whether a score that is far from the target is right, and refuses unless it is.
 * @param {SideChoiceInput[] | undefined} typed
 * @param {{target?: number, max_hands?: number, usual_totals?: UsualTotals}} game A fixture, or rules.
 * @param {{total?: number}[]} [recorded] A score that is already recorded is not asked about.
 */
export async function confirmTotals(typed = [], game, recorded = []) {
  const totals = typed.map(({ final_total, forfeit }) => (forfeit ? undefined : final_total));
  const side = unusualSide(totals, game.usual_totals ?? usualTotals(game));
  if (side === undefined || totals.every((total, at) => total === recorded[at]?.total)) return;
  const { target } = game;
  const total = points(totals[side] ?? 0);
  const text = `${total} is an unlikely final score${target ? ` in a game to ${target}` : ""}.`;
  if (await ask(`Is ${total} right?`, h("p", text), "Yes, it is right", "Change it")) return;
  throw newRefusal("Check this score.", `sides/${side}/final_total`);
}

/**
 * Builds a group of fields for each side.
 * @param {Roster} roster
 * @param {Shape} shape
 * @param {{scored: boolean, sides?: LeagueSide[], winner?: number}} game `sides` and a named
 *   `winner` are those of a game that is being corrected.
 */
export function sideFields(roster, shape, { scored, sides = [], winner }) {
  /** @param {string | undefined} id */
  const nameOf = (id) => roster.player.find((player) => player.id === id)?.name ?? "";
  const titles = range(1, shape.sides).map((number) => `Side ${number}`);
  const fieldsets = titles.map((title, at) => {
    /** @type {Partial<LeagueSide>} */
    const side = sides[at] ?? {};
    const people = seatsOn(shape, at).map((seat, nth) => {
      const name = nameOf(side.player_ids?.[nth]);
      return playerField(roster, `Player ${seat + 1}`, `players/${seat}/name`, name);
    });
    const teams = roster.team.filter(({ id, retired }) => !retired || id === side.team_id);
    const choices = [["", "No team"], ...choicesOf(teams)];
    const team = select(`sides/${at}/team_id`, choices, side.team_id);
    team.onchange = () => {
      const chosen = teams.find(({ id }) => id === team.value);
      if (!chosen) return;
      for (const [nth, person] of people.entries()) person.fill(nameOf(chosen.player_ids[nth]));
    };
    const takesTeam = teams.length > 0 && (people.length > 1 || Boolean(side.team_id));
    return h(
      `fieldset.side-${at}`,
      h("legend", title),
      h(
        "div.stack.tight",
        takesTeam && field("Team", team),
        h("div.row", people),
        scored && scoreFields(at, side),
      ),
    );
  });
  return [...fieldsets, ...(scored ? [winnerField(titles, winner)] : [])];
}

/**
 * Turns what was typed into a request's `players` and `sides`. A team may play without naming
 * anyone, even against a side that names its players; but a side names all of them or none.
 * @param {League} league
 * @param {Shape} shape
 * @param {TypedSides} typed
 */
export async function readSides(league, shape, { players, sides = [] }) {
  const named = range(0, shape.sides - 1).map((side) => {
    const seats = seatsOn(shape, side);
    const blank = seats.filter((seat) => !players[seat].name.trim());
    if (!blank.length) return seats.map((seat) => players[seat].name);
    if (blank.length === seats.length && sides[side]?.team_id) return [];
    throw newRefusal("Say who plays in this seat.", `players/${blank[0]}/name`);
  });
  if (named.every((names) => names.length)) return { players, sides };
  /** @type {SideChoiceInput[]} */
  const listed = [];
  for (const [at, names] of named.entries()) {
    const player_ids = [];
    for (const name of names) player_ids.push(await findOrAdd(league, "player", { name }));
    listed.push(names.length ? { ...sides[at], player_ids } : sides[at]);
  }
  return { sides: listed };
}
