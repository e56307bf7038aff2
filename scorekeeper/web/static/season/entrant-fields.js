// The fields for who is in a new stage: chosen from the roster, or the best of an earlier stage.

import { withoutEmpty } from "../league/access.js";
import { picker } from "../league/inputs.js";
import { choicesOf, withoutRetired } from "../league/session.js";
import { h } from "../shared/dom.js";
import { field, fold, numberInput, offer, select, textInput } from "../shared/forms.js";
import { count } from "../shared/words.js";

const UNITS = [
  ["team", "Teams"],
  ["player", "Players, each alone"],
];

/** `suit(format)` shows the fields that the format can use, and `read` answers a stage's part. */
export function entrantFields(roster, earlier) {
  const sources = [...earlier.map(({ name }) => [name, `The best of ${name}`]), ["", "The roster"]];
  const source = select("qualify/from", sources, earlier.at(-1)?.name ?? "", { onchange: show });
  const unit = select("by", UNITS, "team", { onchange: show });
  const groups = textInput("groups", "", { placeholder: "East, West", oninput: show });
  const places = (label, name, value) =>
    field(label, numberInput(`qualify/${name}`, value, { min: 0 }));
  const qualifying = h(
    "div.row.scored",
    places("How many", "top", 4),
    places("Per group", "per_group"),
    places("Skip the top", "skip"),
  );
  const [sourceField, unitField] = [field("Entrants", source), field("Between", unit)];
  const groupField = field("Groups", groups, "Their names, with commas; or empty for none.");
  const listing = h("div");
  let format, list, listedBy;

  const groupNames = () =>
    groups.disabled
      ? []
      : groups.value
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean);
  function by() {
    if (format === "rotating_partners") return "player";
    return earlier.find(({ name }) => name === source.value)?.by ?? unit.value;
  }

  function show() {
    offer(qualifying, Boolean(source.value));
    offer(unitField, !source.value && format !== "rotating_partners");
    offer(groupField, ["round_robin", "open"].includes(format));
    listing.hidden = Boolean(source.value);
    const members = withoutRetired(roster[by()]);
    const ticked = listedBy === by() ? list.read() : members.map(({ id }) => id);
    const hint = "Best seed first, where that matters.";
    const names = groupNames();
    list = picker(
      "Entrants",
      choicesOf(members),
      ticked,
      names.length ? { beside: groupChooser(names) } : { ordered: true, hint },
    );
    listedBy = by();
    const tally = h("span.tag");
    const countTicked = () => void (tally.textContent = count(list.read().length, listedBy));
    countTicked();
    list.onclick = countTicked;
    const folded = Object.assign(fold(["Who plays ", tally], list), {
      open: listing.firstChild?.open,
    });
    listing.replaceChildren(
      members.length ? folded : h("p.notice", `The roster has no ${listedBy}s yet.`),
    );
  }

  function read(typed) {
    const names = groupNames();
    if (source.value)
      return {
        by: by(),
        qualify: withoutEmpty(typed.qualify),
        groups: names.map((name) => ({ name })),
      };
    const entrants = list.read();
    if (names.length) {
      const groupOf = (id) => list.querySelector(`[data-of="${id}"]`).value;
      return {
        by: by(),
        groups: names.map((name) => ({
          name,
          entrants: entrants.filter((id) => groupOf(id) === name),
        })),
      };
    }
    // Open play that names nobody also takes those who join the league later.
    if (format === "open" && entrants.length === withoutRetired(roster[by()]).length)
      return { by: by() };
    // To the API, no entrants would mean the whole roster.
    const detail = `Nobody is entered. This format needs ${by()}s from the roster.`;
    if (!entrants.length) throw Object.assign(new Error(detail), { detail });
    return { by: by(), entrants };
  }

  offer(sourceField, earlier.length > 0);
  const element = h("div.stack", sourceField, qualifying, unitField, groupField, listing);
  return Object.assign(element, { read, suit: (chosen) => ((format = chosen), show()) });
}

/** Entrants are dealt into the groups in turn, and can then be moved. */
function groupChooser(names) {
  const choices = names.map((name) => [name, name]);
  return (id, text, at) =>
    select(null, choices, names[at % names.length], {
      "data-of": id,
      "aria-label": `Group of ${text}`,
    });
}
