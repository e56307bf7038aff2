// The small buttons beside the cards. Each appears only when its holder can use it.

import { DUMMY, handOf, hasDummy } from "../client/table.js";
import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { claimMisdeal, enterCards, forgetCards, passCards } from "./holding.js";
import { openTricks } from "./tricks-list.js";

export function tools(session, game, hand, holding) {
  const offered = [
    ...playTools(session, game, hand),
    ...(session.seat === undefined ? [] : seatTools(session, game, hand, holding)),
  ];
  const button = ([text, run]) => action(text, run, "button.quiet", { "data-key": text });
  return h("div.tools", offered.filter(Boolean).map(button));
}

const hasBegun = (game) => game.next.play > 1;

function playTools(session, game, hand) {
  const { seat, mayScore } = session;
  const begun = hasBegun(game);
  const known = hand.seats.filter((entry) => entry.cards_known).map((entry) => entry.seat);
  const mayShowDummy = hasDummy(game) && begun && (mayScore || hand.declarer === seat);
  return [
    mayScore && begun && ["Take back", () => takeBack(session, game)],
    begun &&
      handOf(session.recorded, hand.number) && [
        "All tricks",
        () => openTricks(session, hand.number),
      ],
    mayShowDummy &&
      !known.includes(DUMMY) && [
        "Enter the dummy",
        () => enterCards(session, game, DUMMY, "The dummy's cards, as dealt"),
      ],
    mayScore && known.length > 0 && ["Forget cards", () => forgetCards(session, game, known)],
  ];
}

function seatTools(session, game, hand, holding) {
  const { seat } = session;
  if (!hand.seats[seat].cards_known) {
    return [["Enter my cards", () => enterCards(session, game, seat, "Your cards, as dealt")]];
  }
  const pass = hand.passes?.find((owed) => owed.seat === seat && !owed.recorded);
  const mayPass = holding && pass && !hasBegun(game);
  return [
    mayPass && [
      `Pass ${count(pass.count, "card")}`,
      () => passCards(session, game, seat, holding, pass.count),
    ],
    holding?.may_claim_misdeal && ["Claim a misdeal", () => claimMisdeal(session, game, seat)],
  ];
}

async function takeBack(session, game) {
  if (!session.isSent && session.lastEntry?.effect.play) return session.undo();
  const { hand, play } = game.next;
  await session.change("DELETE", `/hands/${hand}/plays/${play - 1}`, { version: game.version });
}
