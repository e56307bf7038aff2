// Formats, fixtures and their states, in a player's words.

import { h } from "../shared/dom.js";
import { clock, day } from "../shared/words.js";

export const FORMATS = {
  round_robin: ["Round robin", "Everyone meets everyone, in groups if you like."],
  rotating_partners: ["Rotating partners", "For individuals: a new partner in every round."],
  swiss: ["Swiss", "A few rounds, each between those with like records."],
  single_elimination: ["Knockout", "Lose once, and you are out."],
  double_elimination: ["Double knockout", "Lose twice, and you are out."],
  open: ["Open play", "No schedule: the league's games count from its start until you close it."],
};
const STATES = {
  in_progress: ["Playing", "live"],
  disputed: ["Disputed", "alert"],
  abandoned: ["Abandoned"],
  bye: ["Bye"],
  walkover: ["Walkover"],
  cancelled: ["Not played"],
};

export const formatName = (format) => FORMATS[format]?.[0] ?? format;
export const isKnockout = (format) => format.endsWith("_elimination");
export const roundName = ({ title, round }) => title ?? `Round ${round}`;
export const tableName = ({ table }) => table && `Table ${table}`;
export const startText = ({ starts_at }) => starts_at && `${day(starts_at)}, ${clock(starts_at)}`;
export const meeting = ({ sides }) => sides.map(({ name }) => name).join(" v ");

/** The people of a side, unless its name says as much. */
export function peopleOf({ name, players = [] }) {
  const names = players.map((player) => player.name);
  return names.every((each) => name.split(" & ").includes(each)) ? null : names.join(" & ");
}

export function stateTag({ status, clash }) {
  const [text, kind] = clash ? ["Clash", "alert"] : (STATES[status] ?? []);
  return text && h("span.tag", { class: kind }, text);
}

export function disputeText({ dispute: { side, reason }, sides }) {
  return `Disputed${side === undefined ? "" : ` by ${sides[side].name}`}${reason ? `: “${reason}”` : "."}`;
}
