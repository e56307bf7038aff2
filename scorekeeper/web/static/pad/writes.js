// The entries that can wait for a signal, as the outbox takes them.

import { bidText } from "../game/phrases.js";
import { tricksOf } from "../client/report.js";
import { nameOf } from "../client/table.js";
import { placeOfBid } from "./cells.js";

const put = (path, body, says, effect) => ({ method: "PUT", path, body, says, effect });

export function bidWrite(game, hand, { cell, seat, bid }) {
  const [field, place] = placeOfBid(game, cell, seat, bid);
  const fill = { [field]: [{ [field === "seats" ? "seat" : "side"]: place, ...bid }] };
  const who = field === "seats" ? nameOf(game, seat) : game.sides[place].name;
  const says = `${who} bid ${bidText(bid)} in hand ${hand}`;
  return put(`/hands/${hand}/bids/${seat}`, bid, says, { hand, fill });
}

export function tricksWrite(hand, report) {
  const fill = tricksOf(report);
  return put(`/hands/${hand}`, fill, `The tricks of hand ${hand}`, { hand, fill });
}

/** The whole hand. With `base`, the version that was on show, it corrects what is recorded. */
export function handWrite(hand, { dealer, seats, sides }, base) {
  const report = { dealer, seats, sides };
  const path = `/hands/${hand}${base ? "?correct=true" : ""}`;
  const says = base ? `A correction to hand ${hand}` : `Hand ${hand}`;
  return { ...put(path, report, says, { hand, report }), base };
}

export function rulingWrite(hand, ruling) {
  const number = (hand.rulings?.length ?? 0) + 1;
  const effect = { hand: hand.number, ruling: { ...ruling, number } };
  return put(
    `/hands/${hand.number}/rulings/${number}`,
    ruling,
    `A ruling in hand ${hand.number}`,
    effect,
  );
}
