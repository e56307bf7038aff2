// Cards, as people name them.

/** @type {Record<string, {name: string, symbol: string}>} */
export const SUITS = {
  S: { name: "spades", symbol: "♠\ufe0e" },
  H: { name: "hearts", symbol: "♥\ufe0e" },
  C: { name: "clubs", symbol: "♣\ufe0e" },
  D: { name: "diamonds", symbol: "♦\ufe0e" },
};

/** @type {Record<string, string>} */
export const JOKERS = { BJ: "big joker", LJ: "little joker" };

/**
 * Returns the rank that is printed in a card's corner.
 * @param {string} card
 */
export const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

/**
 * Writes cards on one line, in the order given, as a bridge column does: "♠ A 10 · ♥ 4".
 * @param {string[]} cards
 */
export function cardsLine(cards) {
  let suit = "";
  const words = cards.map((card) => {
    const before = suit;
    suit = JOKERS[card] ? "" : card[1];
    if (!suit) return `· ${JOKERS[card]}`;
    return suit === before ? rankOf(card) : `· ${SUITS[suit].symbol} ${rankOf(card)}`;
  });
  return words.join(" ").slice("· ".length);
}

/**
 * Takes cards out of a list, one copy for each: with two decks a card can be there twice.
 * @param {readonly string[]} cards
 * @param {readonly string[]} taken
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @type {(cards: readonly string[], card: string) => number} */
export const copiesIn = (cards, card) => cards.filter((other) => other === card).length;
