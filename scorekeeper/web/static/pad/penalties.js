// What a ruling would do, said before it is made.

/** @import { Game, Hand, RulingInput } from "../client/openapi.js" */

import { isNil } from "../client/bids.js";
import { applied } from "../client/projection.js";
import { handOf, nameOf, sideOf } from "../client/table.js";
import { rulingWrite } from "../client/writes.js";
import { tricksNeeded } from "../game/contracts.js";
import { sideName } from "../game/names.js";
import { signed } from "../shared/words.js";

/**
 * What a renege costs, by the rule `renege_penalty`.
 * @type {Record<string, string>}
 */
export const RENEGE_COSTS = {
  three_tricks: "three more tricks",
  give_three_tricks: "three tricks to the opponents",
  set: "the side is set",
  game: "the game",
};

/**
 * Says what a ruling would do: `effect` to its hand, and `ending` if it decides the game or changes
 * who won.
 * @type {(game: Game, hand: Hand, ruling: RulingInput) => {effect: string, ending?: string}}
 */
export function previewRuling(game, hand, ruling) {
  const after = applied(game, rulingWrite(game, hand.number, ruling));
  const ruled = after && handOf(after, hand.number);
  if (!after || !ruled) return { effect: "" };
  const effect = effects(game, hand, ruled, ruling).join(" ");
  if (!after.outcome || after.outcome.winner === game.outcome?.winner) return { effect };
  const winner = sideName(after, after.outcome.winner);
  return { effect, ending: `This ends the game, and ${winner} will have won.` };
}

/** @type {(game: Game, hand: Hand, ruled: Hand, ruling: RulingInput) => string[]} */
function effects(game, hand, ruled, { kind, seat, side: given }) {
  if (ruled.status === "scored") {
    return ruled.sides.flatMap(({ side, points = 0 }) => {
      const was = hand.status === "scored" ? hand.sides[side].points : undefined;
      const instead = was === undefined ? "" : `, not ${signed(was)}`;
      return points === was ? [] : `${sideName(game, side, hand)}: ${signed(points)}${instead}.`;
    });
  }
  const side = seat === undefined ? given : sideOf(game, seat);
  if (side === undefined) return [];
  const [was, now] = [hand, ruled].map((each) => tricksNeeded(game, each, side)?.total);
  const failsNil = kind === "renege" && seat !== undefined && isNil(hand.seats[seat]);
  return [
    ...(was === now ? [] : [`${sideName(game, side, hand)} must take ${now}, not ${was}.`]),
    ...(failsNil ? [`${nameOf(game, seat, hand)}'s nil fails.`] : []),
  ];
}
