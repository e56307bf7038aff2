// Faults that the cards have proved, for the table to rule on.

import { unansweredFaults } from "../game/table.js";
import { rulingWrite } from "../pad/writes.js";
import { attempt } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { openTricks } from "./tricks-list.js";

export function irregularities(session, game) {
  return unansweredFaults(game)
    .filter(({ hand, found }) => !isLetGo(session, hand, found))
    .map(({ hand, found }) => notice(session, hand, found));
}

const nameOfFault = (hand, { kind, seat, play }) => [hand.number, kind, seat, play].join();
const isLetGo = (session, hand, found) => session.saved.letGo?.includes(nameOfFault(hand, found));

function notice(session, hand, found) {
  const isRuling = session.outbox.writes.some(
    ({ effect }) => effect.ruling && effect.hand === hand.number,
  );
  const rule = () =>
    attempt("Ruling", () => session.outbox.add(rulingWrite(hand, found.suggested_ruling)));
  const letGo = () => {
    session.save({ letGo: [...(session.saved.letGo ?? []), nameOfFault(hand, found)] });
    session.changed();
  };
  const check = () => attempt("The cards", () => openTricks(session, hand.number));
  const mayRule = session.mayScore && found.suggested_ruling && !isRuling;
  return h(
    "div.irregularity.notice",
    { "data-key": nameOfFault(hand, found) },
    h("p", { role: "alert" }, found.text),
    h(
      "div.row",
      mayRule && h("button", { onclick: rule }, "Apply the penalty"),
      h("button", { onclick: check }, "Check the cards"),
      h("button", { onclick: letGo }, "Dismiss"),
    ),
  );
}
