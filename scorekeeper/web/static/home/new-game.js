// The form that starts a game. Names are all that it needs.

/** @import { GameInput } from "../client/openapi.js" */
/** @import { Control } from "../shared/forms.js" */
/** @import { Catalogue, PresetChoice } from "./catalogue.js" */
/** @import { RuleSet } from "./rules-picker.js" */

import { startGame } from "../game/session.js";
import { h } from "../shared/dom.js";
import { controlsOf } from "../shared/faults.js";
import { field, fold, form, select } from "../shared/forms.js";
import { sameNamesCheck } from "../shared/same-names.js";
import { recall, remember } from "../shared/storage.js";
import { loadPresets, loadRules, variants } from "./catalogue.js";
import { createKeyField } from "./create-key.js";
import { RulesPicker } from "./rules-picker.js";
import { seatFields, sideFields } from "./seating.js";

/** @typedef {RuleSet & {variant: string, players?: {name: string}[]}} LastTable */

/** @type {LastTable} */
const FIRST_TABLE = { variant: "partners", preset: "standard", rules: {} };
const LENGTHS = [[1, "One game"], ...[3, 5, 7].map((games) => [games, `Best of ${games}`])];

/** Builds the card for a new game, filled in with the last table's names and rules. */
export function newGame() {
  const card = h("section.card.stack", h("h2", "New game"));
  const last = recall("last-table", FIRST_TABLE);
  Promise.all([loadPresets(), loadRules(last.variant, last.preset)]).then(([presets, catalogue]) =>
    card.append(gameForm(presets, catalogue, last)),
  );
  return card;
}

/** @type {(presets: PresetChoice[], catalogue: Catalogue, last: LastTable) => HTMLElement} */
function gameForm(presets, catalogue, last) {
  const choices = variants.map(({ name, label }) => [name, label]);
  const variant = select("variant", choices, last.variant, { onchange: changeVariant });
  const [seats, sides] = [h("div.stack"), h("div.stack")];
  const rules = new RulesPicker(presets, catalogue, last);
  const createKey = createKeyField();
  const checkNames = sameNamesCheck();
  const element = form(
    { action: "Start the game", onSubmit: start },
    field("Game", variant),
    seats,
    rules.chooser,
    field("Length", select("best_of", LENGTHS, 1)),
    h("div", rules.details, fold("Dealer, side names and starting scores", sides)),
    createKey.element,
  );
  // All that was typed, by its control's name. It outlasts a variant that has no place for it.
  const typed = new Map(last.players?.map(({ name }, seat) => [`players/${seat}/name`, name]));

  function showTable() {
    const chosen = variants[variant.selectedIndex];
    seats.replaceChildren(...seatFields(chosen));
    sides.replaceChildren(...sideFields(chosen));
    for (const control of [...controlsOf(seats), ...controlsOf(sides)]) {
      const usual = control.value;
      control.value = typed.get(control.name) ?? usual;
      // The dealer who was chosen may have no seat at a smaller table.
      control.value ||= usual;
    }
  }

  /** @param {Event} event */
  function noteTyping(event) {
    const { name, value } = /** @type {Control} */ (event.target);
    typed.set(name, value);
  }

  function changeVariant() {
    showTable();
    rules.setVariant(variant.value);
  }

  /** @param {GameInput} values */
  async function start({ players, sides, first_dealer, best_of }) {
    checkNames(players.map(({ name }) => name));
    const body = {
      players,
      variant: variant.value,
      first_dealer,
      best_of: best_of === 1 ? undefined : best_of,
      sides: sides?.map((side) => ({ ...side, name: side.name?.trim() || undefined })),
      ...(await rules.read()),
    };
    remember("last-table", body);
    await createKey.use((createKey) => startGame(body, { createKey }));
  }

  seats.oninput = noteTyping;
  sides.oninput = noteTyping;
  // Back from the pad, the page is as it was left; the same names must then start another game.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  showTable();
  return element;
}
