// Which final scores are worth a second look. Nothing here touches the page.

const USUAL_TARGET = 500;
// The most that one hand plausibly adds beyond the target, under any house rules.
const ONE_GREAT_HAND = 500;

/**
 * Whether a total is so far from the game's target that it is probably a typing mistake.
 * @param {number} total
 * @param {number} [target] 0 for a game that has none.
 */
export function isFarFromTarget(total, target) {
  const goal = target || USUAL_TARGET;
  return Math.abs(total) > goal + Math.max(goal, ONE_GREAT_HAND);
}

/**
 * Returns the winner if the totals alone would not make that side the winner: after a tie, by a
 * ruling, or with no score at all.
 * @param {{total?: number, forfeit?: boolean}[]} sides
 * @param {number} [winner]
 */
export function namedWinner(sides, winner) {
  if (winner === undefined) return undefined;
  const own = sides[winner].total ?? -Infinity;
  const rivals = sides.filter((side, at) => at !== winner && !side.forfeit);
  return rivals.some(({ total = Infinity }) => total >= own) ? winner : undefined;
}
