// Which final scores are worth a second look. Nothing here touches the page.

/** @typedef {{least: number, most: number}} UsualTotals The limits of a likely final score. */

const A_GREAT_HAND = 500;

/**
 * Works out the usual totals of a game under these rules, as the server does for a fixture.
 * @param {{target?: number, max_hands?: number}} rules Either may be 0, for no limit.
 * @returns {UsualTotals}
 */
export function usualTotals({ target = 0, max_hands = 0 }) {
  if (!target) return { least: 0, most: A_GREAT_HAND * max_hands || Infinity };
  return { least: max_hands ? 0 : Math.floor(target / 5), most: target + A_GREAT_HAND };
}

/**
 * Finds the side whose total is probably a typing mistake: one that is far too large, or the
 * largest when all are far too small. Returns undefined if the score is a likely one.
 * @param {(number | undefined)[]} totals
 * @param {UsualTotals} usual
 */
export function unusualSide(totals, { least, most }) {
  const sizes = totals.map((total) => Math.abs(total ?? 0));
  const largest = Math.max(...sizes);
  const isWhole = !totals.includes(undefined);
  return largest > most || (isWhole && largest < least) ? sizes.indexOf(largest) : undefined;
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
