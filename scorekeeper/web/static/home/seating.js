// The fields for who is playing. Seats go clockwise, and take the sides in turn.

/** @import { VariantDescription } from "../client/openapi.js" */

import { h } from "../shared/dom.js";
import { field, numberInput, select, textInput } from "../shared/forms.js";
import { range } from "../shared/words.js";

const NAME = { required: true, autocapitalize: "words", spellcheck: "false" };

/** @type {(variant: VariantDescription) => boolean} */
const hasPartners = (variant) => variant.sides < variant.players;

/**
 * Lists a side's seats.
 * @type {(variant: {players: number, sides: number}, side: number) => number[]}
 */
export const seatsOn = (variant, side) =>
  range(0, variant.players - 1).filter((seat) => seat % variant.sides === side);

/** @type {(seat: number) => HTMLElement} */
const nameField = (seat) =>
  field(`Player ${seat + 1}`, textInput(`players/${seat}/name`, "", NAME));

/**
 * Builds a field for each player's name, with partners side by side.
 * @param {VariantDescription} variant
 */
export function seatFields(variant) {
  if (!hasPartners(variant)) {
    const seats = h("div.seats", range(0, variant.players - 1).map(nameField));
    return [h("fieldset", h("legend", "Clockwise round the table"), seats)];
  }
  const sides = range(0, variant.sides - 1).map((side) =>
    h(
      `fieldset.side-${side}`,
      h("legend", side ? "Against" : "Partners"),
      h("div.row.seats", seatsOn(variant, side).map(nameField)),
    ),
  );
  return [...sides, h("p.hint", `Players 1 to ${variant.players} sit clockwise.`)];
}

/**
 * Builds the fields for the first dealer, and for each side's name and starting score.
 * @param {VariantDescription} variant
 */
export function sideFields(variant) {
  const dealers = range(0, variant.players - 1).map((seat) => [seat, `Player ${seat + 1}`]);
  const sides = range(0, variant.sides - 1).map((side) => {
    const numbers = seatsOn(variant, side).map((seat) => seat + 1);
    const last = numbers.pop();
    return h(
      `fieldset.side-${side}`,
      h("legend", numbers.length ? `Players ${numbers.join(", ")} and ${last}` : `Player ${last}`),
      h(
        "div.row",
        hasPartners(variant) && field("Side name", textInput(`sides/${side}/name`)),
        field("Score", numberInput(`sides/${side}/starting_total`, 0)),
        field("Bags", numberInput(`sides/${side}/starting_bags`, 0, { min: 0 })),
      ),
    );
  });
  return [field("First dealer", select("first_dealer", dealers, variant.players - 1)), ...sides];
}
