// The fields for who is playing.

import { h } from "../shared/dom.js";
import { field, numberInput, select, textInput } from "../shared/forms.js";
import { range } from "../shared/words.js";

const hasPartners = (variant) => variant.sides < variant.players;

export function seatFields(variant, typed = []) {
  const seat = (place) => {
    const attributes = { required: true, autocapitalize: "words", spellcheck: "false" };
    const input = textInput(`players/${place}/name`, typed[place]?.name, attributes);
    return field(`Player ${place + 1}`, input);
  };
  if (!hasPartners(variant)) {
    const seats = h("div.seats", range(0, variant.players - 1).map(seat));
    return [h("fieldset", h("legend", "Clockwise round the table"), seats)];
  }
  const side = (place, legend) =>
    h(`fieldset.side-${place}`, h("legend", legend), h("div.seats", seat(place), seat(place + 2)));
  return [side(0, "Partners"), side(1, "Against"), h("p.hint", "Players 1 to 4 sit clockwise.")];
}

export function sideFields(variant) {
  const dealers = range(0, variant.players - 1).map((seat) => [seat, `Player ${seat + 1}`]);
  const side = (place) =>
    h(
      `fieldset.side-${place}`,
      h(
        "legend",
        hasPartners(variant) ? `Players ${place + 1} and ${place + 3}` : `Player ${place + 1}`,
      ),
      h(
        "div.row",
        hasPartners(variant) && field("Side name", textInput(`sides/${place}/name`)),
        field("Score", numberInput(`sides/${place}/starting_total`, 0)),
        field("Bags", numberInput(`sides/${place}/starting_bags`, 0, { min: 0 })),
      ),
    );
  return [
    field("First dealer", select("first_dealer", dealers, variant.players - 1)),
    ...range(0, variant.sides - 1).map(side),
  ];
}
