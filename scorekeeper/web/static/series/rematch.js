// The dialog for a rematch with other partners, other people or other rules.

/** @import { Game } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */

import { playerNames } from "../game/names.js";
import { loadPresets, loadRules, variants } from "../home/catalogue.js";
import { RulesPicker } from "../home/rules-picker.js";
import { seatFields } from "../home/seating.js";
import { action } from "../shared/actions.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { controlsOf } from "../shared/faults.js";
import { field, select } from "../shared/forms.js";
import { differingRules } from "../shared/house-rules.js";
import { sameNamesCheck } from "../shared/same-names.js";

const FOLLOWING = "Each player's phone moves with their name. Whoever leaves the table watches.";

/** @type {(session: Session, game: Game) => Promise<void>} */
export async function openRematch(session, game) {
  const asked = loadRules(game.variant, game.preset);
  const [presets, catalogue] = await Promise.all([loadPresets(), asked]);
  const own = differingRules(game.rules, catalogue.defaults);
  const rules = new RulesPicker(presets, catalogue, { ...game, rules: own });
  const choices = variants.map(({ name, label }) => [name, label]);
  const variant = select("variant", choices, game.variant, { onchange: changeVariant });
  const seats = h("div.stack");
  const sitting = playerNames(game);
  const checkNames = sameNamesCheck();
  // By seat. A name outlasts a variant that has no seat for it.
  const names = [...sitting];
  const chosen = () => variants[variant.selectedIndex];

  function showSeats() {
    const { players, sides } = chosen();
    seats.replaceChildren(...seatFields(chosen()));
    for (const control of controlsOf(seats)) {
      const seat = Number(control.name.split("/")[1]);
      control.value = names[seat] ?? "";
      control.oninput = () => {
        names[seat] = control.value;
      };
    }
    turn.hidden = players < 3;
    turn.textContent = sides < players ? "Change partners" : "Change seats";
  }

  /** Moves everyone but the first player round one seat, so that four people meet every pairing. */
  function moveRound() {
    const [moved] = names.splice(1, 1);
    names.splice(chosen().players - 1, 0, moved);
    showSeats();
  }

  function changeVariant() {
    showSeats();
    rules.setVariant(variant.value);
  }

  /** @param {{players: {name: string}[]}} typed */
  async function onSubmit({ players }) {
    const seated = players.map(({ name }) => name.trim());
    if (String([...seated].sort()) !== String([...sitting].sort())) checkNames(seated);
    const body = { players: withOldSeats(seated, sitting), variant: variant.value };
    await session.rematch({ ...body, rules: await changedRules() });
  }

  /**
   * Returns the rules to send. Only changes are sent, because the server works out some rules from
   * others.
   */
  async function changedRules() {
    const all = await rules.readAll();
    if (variant.value === game.variant) return differingRules(all, game.rules);
    const changed = { ...own, ...(await rules.read()).rules };
    return Object.fromEntries(Object.entries(all).filter(([name]) => name in changed));
  }

  const turn = action("", moveRound);
  showSeats();
  openForm(
    "The next game",
    { action: "Start the rematch", onSubmit },
    field("Game", variant),
    seats,
    turn,
    h("p.hint", FOLLOWING),
    rules.details,
  );
}

/**
 * Gives each player the seat that their name had in the last game, so that their link follows.
 * Of two people with one name, only one who has not moved is known, and the other must ask again.
 * @param {string[]} names
 * @param {string[]} before
 */
function withOldSeats(names, before) {
  /** @type {(among: string[], name: string) => number} */
  const times = (among, name) => among.filter((each) => each === name).length;
  return names.map((name, seat) => {
    const isUnique = times(before, name) === 1 && times(names, name) === 1;
    const unmoved = before[seat] === name ? seat : undefined;
    return { name, from_seat: isUnique ? before.indexOf(name) : unmoved };
  });
}
