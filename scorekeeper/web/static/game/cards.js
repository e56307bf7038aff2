// The deck and the order of its cards, from a game's rules.

export const SUITS = {
  S: { name: "spades", symbol: "♠\ufe0e" },
  H: { name: "hearts", symbol: "♥\ufe0e" },
  C: { name: "clubs", symbol: "♣\ufe0e" },
  D: { name: "diamonds", symbol: "♦\ufe0e" },
};
export const JOKERS = { BJ: "big joker", LJ: "little joker" };
const RANKS = [..."AKQJT98765432"];
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const suitOf = (rules, card) => (rules.top_trumps.includes(card) ? "S" : card[1]);

export function cardName(card) {
  return JOKERS[card] ?? `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]].name}`;
}

/** The cards that count as one suit, highest first. */
export function cardsOf(rules, suit) {
  const elsewhere = [...rules.top_trumps, ...rules.removed_cards];
  const plain = RANKS.map((rank) => rank + suit).filter((card) => !elsewhere.includes(card));
  return suit === "S" ? [...rules.top_trumps, ...plain] : plain;
}

export function winningSeat(rules, plays) {
  const best = [...cardsOf(rules, "S"), ...cardsOf(rules, suitOf(rules, plays[0].card))];
  return best.map((card) => plays.find((play) => play.card === card)).find(Boolean).seat;
}
