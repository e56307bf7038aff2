// The scorer's own types. They follow the Python structures of the same names.

import type {
  Game,
  Hand as HandView,
  Line,
  PlayedRulingInput,
  Rules as RulesView,
} from "../openapi.js";

export type Rules = Required<RulesView>;
export type RuleName = keyof Rules;

/** A house rule, as it is declared in Python. */
export type Declaration =
  | { type: "integer"; low: number; high: number; phrase: string; zero?: string }
  | { type: "boolean"; on: string; off: string }
  | { type: "choice"; phrases: Record<string, string> }
  | { type: "cards"; most: number; phrase: string; none: string }
  | { type: "bonuses"; most: number; high: number };

export interface Variant {
  name: string;
  title: string;
  people: number;
  sides: number[][];
  /** One more than the people, where there is a dummy. */
  seats: number;
  /** The deck is dealt into this many. */
  piles: number;
  deck_sizes: number[];
  /** The most that may be shuffled together, which is also the default. */
  decks: number;
  /** A rule, the only values that the variant allows it (the first is off), and why. */
  restrictions: [RuleName, unknown[], string][];
}

export interface Preset {
  label: string;
  rules: RulesView;
}

/** The name of a plain type or of a body, or a list of them with its greatest length. */
export type FieldType = string | [FieldType, number];

export interface Shape {
  fields: Record<string, FieldType>;
  required?: string[];
  /** The read-only fields of the matching answer. */
  ignored?: string[];
}

/** What a hand is played under: the variant, the house rules and the people in the seats. */
export interface Table {
  variant: Variant;
  rules: Rules;
  names: string[];
  tricks: number;
}

export interface Bid {
  kind: string;
  tricks: number;
}

export type Bids = (Bid | undefined)[];
export type Counts = (number | undefined)[];

/** A ruling as it is stored: without the number and the text that an answer adds. */
export type Ruling = PlayedRulingInput;

export interface Substitution {
  seat: number;
  name: string;
}

/** A hand as people reported it. A side's bid and tricks are filled in where its seats imply them. */
export interface Hand {
  number: number;
  dealer: number;
  seatBids: Bids;
  sideBids: Bids;
  seatTricks: Counts;
  sideTricks: Counts;
  rulings: Ruling[];
  substitutions: Substitution[];
  playedAfter?: number;
  deleted: boolean;
  /** The server's view of a refereed hand, whose card fields are carried over. */
  refereed?: HandView;
}

export interface Setup {
  variant: Variant;
  preset: string;
  rules: Rules;
  players: string[];
  /** A side with an empty name is named after its players. */
  sides: { name: string; starting_total: number; starting_bags: number }[];
  firstDealer: number;
  playedAt: string;
  abandoned: boolean;
  bestOf?: number;
}

/** Where a game stands between two hands: all that the next hand's score depends on. */
export interface State {
  /** Of the next hand. */
  dealer: number;
  names: string[];
  totals: number[];
  bags: number[];
  sets: number[];
  setsInARow: number[];
  scored: number;
  timeCalled?: boolean;
  /** An ending without a winner is a tie, and one more hand is played. */
  ending?: string;
  winner?: number;
  forfeited: number[];
  lost: number[];
}

export interface Score {
  lines: Line[];
  bagsAfter: number;
  bagsTaken: number;
  isSet?: boolean;
  /** By a Boston. */
  winsGame?: boolean;
  contract?: number;
  /** That count for the side, unless a ruling stopped play. */
  tricks?: number;
}

/** A hand at its place in the game. `scores` is empty where it has neither a score nor a ruling. */
export interface Settled {
  hand: Hand;
  table: Table;
  status: string;
  before: State;
  after: State;
  scores: Score[];
}

/** A game, scored hand by hand in the order of play. */
export interface Ledger {
  setup: Setup;
  hands: Settled[];
}

/** The hand that a write is addressed to. It has no `status` if the write opens it. */
export interface Target {
  ledger: Ledger;
  index: number;
  hand: Hand;
  table: Table;
  before: State;
  status?: string;
}

/** A write inside a game. `path` is relative to the game's address, and may have a query. */
export interface Write {
  method: string;
  path: string;
  body?: unknown;
}

/** The bids of a hand that is not recorded, in the form of a game's `hands`. */
export type Draft = Pick<HandView, "number" | "dealer" | "seats" | "sides">;

/** The part of a game that says who sits where. */
export type Seating = Pick<Game, "variant" | "rules">;
