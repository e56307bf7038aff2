// The fields for who played a league game: each side's team and people, and perhaps its score.

import { h, render } from "../shared/dom.js";
import { checkbox, field, fold, select, textInput } from "../shared/forms.js";
import { range } from "../shared/words.js";
import { totalInput } from "./inputs.js";
import { active, choicesOf } from "./session.js";

const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
const named = (members, name) => members.find((each) => folded(each.name) === folded(name));

/** The names that a `playerField` suggests. A form needs it once. */
export function playerList(roster) {
  const option = ({ name }) => h("option", { value: name });
  return h("datalist", { id: "players" }, active(roster.player).map(option));
}

/** Says when a name is not on the roster, which is how a typo shows before it becomes a player. */
function playerField(roster, label, name, value) {
  const note = h("span");
  const oninput = () => {
    const isNew = roster.player.length && input.value.trim() && !named(roster.player, input.value);
    render(note, isNew ? "New to the league" : null);
  };
  const attributes = { list: "players", autocapitalize: "words", spellcheck: "false", oninput };
  const input = textInput(name, value, attributes);
  return field(label, input, note);
}

export function scoreFields(at, side = {}, label = "Final score") {
  return h(
    "div.row.scored",
    field(label, totalInput(`sides/${at}/final_total`, side.total)),
    field("Forfeited", checkbox(`sides/${at}/forfeit`, side.forfeit)),
  );
}

export function winnerField(names) {
  const winner = select("winner", [["", "The highest score"], ...names.entries()], "");
  return fold("A tie, or another winner", field("Winner", winner));
}

/** `sides` are those of a game, if there is one already. */
export function sideFields(roster, variant, { scored, sides = [] }) {
  const nameOf = (id) => roster.player.find((player) => player.id === id)?.name ?? "";
  const hasPartners = variant.sides < variant.players;
  const titles = range(1, variant.sides).map((number) => `Side ${number}`);

  function sideField(_, at) {
    const side = sides[at] ?? {};
    const seats = hasPartners ? [at, at + 2] : [at];
    const people = seats.map((seat, nth) =>
      playerField(
        roster,
        `Player ${seat + 1}`,
        `players/${seat}/name`,
        nameOf(side.player_ids?.[nth]),
      ),
    );
    const teams = roster.team.filter(({ id, retired }) => !retired || id === side.team_id);
    function seatTeam({ target }) {
      const team = teams.find(({ id }) => id === target.value);
      for (const [nth, each] of team ? people.entries() : []) {
        const input = each.querySelector("input");
        input.value = nameOf(team.player_ids[nth]);
        input.oninput();
      }
    }
    const choices = [["", "No team"], ...choicesOf(teams)];
    const team = select(`sides/${at}/team_id`, choices, side.team_id, { onchange: seatTeam });
    return h(
      `fieldset.side-${at}`,
      h("legend", titles[at]),
      h(
        "div.stack.tight",
        teams.length > 0 && (hasPartners || side.team_id) && field("Team", team),
        h("div.row", people),
        scored && scoreFields(at, side),
      ),
    );
  }

  return [...titles.map(sideField), ...(scored ? [winnerField(titles)] : [])];
}

/** Teams may play without naming anyone, but nobody can be left out of those who are named. */
export function playersOf({ players, sides = [] }) {
  const blank = players.findIndex(({ name }) => !name.trim());
  const byTeam = sides.length > 0 && sides.every(({ team_id }) => team_id);
  if (byTeam && players.every(({ name }) => !name.trim())) return undefined;
  if (blank < 0) return players;
  const detail = "Say who plays in this seat.";
  throw Object.assign(new Error(detail), {
    detail,
    errors: [{ pointer: `#/players/${blank}/name`, detail }],
  });
}
