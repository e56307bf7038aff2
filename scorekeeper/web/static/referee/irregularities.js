// Faults that the cards have proved, for the table to rule on.

import { rulingWrite } from "../pad/writes.js";
import { attempt } from "../shared/dialog.js";
import { h } from "../shared/dom.js";

/** Those of the hand in play and, because its last card can prove one, of the hand before. */
export function irregularities(session, game) {
  const begun = game.next?.action === "play";
  return game.hands.slice(begun ? -1 : -2).flatMap((hand) => {
    const open = (hand.irregularities ?? []).filter(
      (found) => !found.ruling && !isLetGo(session, hand, found),
    );
    return hand.status === "deleted" ? [] : open.map((found) => notice(session, hand, found));
  });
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
  const mayRule = session.mayScore && found.suggested_ruling && !isRuling;
  return h(
    "div.irregularity.notice",
    { "data-key": nameOfFault(hand, found) },
    h("p", { role: "alert" }, found.text),
    h(
      "div.row",
      mayRule && h("button", { onclick: rule }, "Apply the penalty"),
      h("button", { onclick: letGo }, "Dismiss"),
    ),
  );
}
