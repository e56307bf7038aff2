// Faults that the cards have proved, for the table to rule on.

import { unansweredFaults } from "../client/table.js";
import { action } from "../shared/actions.js";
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
  const rule = () => session.rule(hand.number, found.suggested_ruling);
  const letGo = () => {
    session.save({ letGo: [...(session.saved.letGo ?? []), nameOfFault(hand, found)] });
    session.changed();
  };
  const check = () => openTricks(session, hand.number);
  const mayRule = session.mayScore && found.suggested_ruling && !isRuling;
  return h(
    "div.irregularity.notice",
    { "data-key": nameOfFault(hand, found) },
    h("p", { role: "alert" }, found.text),
    h(
      "div.row",
      mayRule && action("Apply the penalty", rule),
      action("Check the cards", check),
      h("button", { onclick: letGo }, "Dismiss"),
    ),
  );
}
