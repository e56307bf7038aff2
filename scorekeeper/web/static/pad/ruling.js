// The table decides; this records the decision.

import { nameOf } from "../client/table.js";
import { openForm } from "../shared/dialog.js";
import { checkbox, field, numberInput, offer, select, textInput } from "../shared/forms.js";

const RENEGE_COSTS = {
  three_tricks: "three more tricks",
  set: "the side is set",
  game: "the game",
};

function kindsOf({ renege_penalty: penalty }) {
  const stop = penalty === "set" ? ["ends_hand"] : [];
  return {
    renege: { text: `Renege: ${RENEGE_COSTS[penalty]}`, fields: ["seat", ...stop] },
    points: { text: "Add or take off points", fields: ["side", "points"] },
    tricks: { text: "A side needs more tricks", fields: ["side", "tricks"] },
    set: { text: "A side is set", fields: ["side", "ends_hand"] },
    redeal: { text: "Throw the hand in and redeal", fields: [] },
    last_hand: { text: "Time: this is the last hand", fields: [] },
    forfeit: { text: "A side forfeits the game", fields: ["side"] },
  };
}

export function openRuling(session, hand) {
  const { game } = session;
  const kinds = kindsOf(game.rules);
  const players = game.players.map(({ seat }) => [seat, nameOf(game, seat, hand)]);
  const fields = {
    seat: field("Player", select("seat", players)),
    side: field(
      "Side",
      select(
        "side",
        game.sides.map(({ side, name }) => [side, name]),
      ),
    ),
    points: field(
      "Points",
      numberInput("points", null, { required: true }),
      "To take off 50, enter -50.",
    ),
    tricks: field("Extra tricks", numberInput("tricks", 3, { min: 1, required: true })),
    ends_hand: field(
      "Play stops here",
      checkbox("ends_hand"),
      "Every other side makes its bid exactly.",
    ),
  };
  const choices = Object.entries(kinds).map(([name, { text }]) => [name, text]);
  const kind = select("kind", choices, "renege", { onchange: showFields });

  function showFields() {
    for (const [name, element] of Object.entries(fields)) {
      offer(element, kinds[kind.value].fields.includes(name));
    }
  }

  showFields();
  const onSubmit = (ruling) =>
    session.rule(hand.number, { ...ruling, note: ruling.note.trim() || undefined });
  openForm(
    `A ruling on hand ${hand.number}`,
    { action: "Record the ruling", onSubmit },
    field("Ruling", kind),
    Object.values(fields),
    field("Note", textInput("note"), "Optional. It shows in the ledger."),
  );
}
