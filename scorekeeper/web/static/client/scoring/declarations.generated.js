// Generated from the Python by `make generate`.

/** @import { Declaration, Preset, RuleName, Rules, Shape, Variant } from "./types.js" */

/** @type {Record<RuleName, Declaration>} */
export const RULES = {
  set_scoring: {"type": "choice", "phrases": {"minus_bid": "a set costs 10 a trick bid", "zero": "a set scores nothing", "minus_short": "a set costs 10 a trick short"}},
  overtrick_points: {"type": "integer", "low": -100, "high": 100, "phrase": "a bag scores {}"},
  bag_limit: {"type": "integer", "low": 0, "high": 100, "phrase": "a penalty at {} bag{s}", "zero": "no bag penalty"},
  bag_penalty: {"type": "integer", "low": 0, "high": 10000, "phrase": "the bag penalty is {}"},
  bags_carry_over: {"type": "boolean", "on": "bags carry over", "off": "bags go back to 0 after a penalty"},
  nil_points: {"type": "integer", "low": 0, "high": 10000, "phrase": "nil is worth {}", "zero": "no nil"},
  blind_nil_points: {"type": "integer", "low": 0, "high": 10000, "phrase": "blind nil is worth {}", "zero": "no blind nil"},
  failed_nil_tricks: {"type": "choice", "phrases": {"bags": "a failed nil's tricks are bags", "help_partner": "a failed nil's tricks help the partner", "ignored": "a failed nil's tricks count for nothing"}},
  double_nil: {"type": "choice", "phrases": {"separate": "partners' nils are scored apart", "separate_no_bags": "partners' nils are scored apart, with no bags", "together": "partners' nils stand or fall together, with no bags"}},
  double_nil_points: {"type": "integer", "low": 0, "high": 10000, "phrase": "a double nil wins {}", "zero": "no special sum for a double nil"},
  ten_bid_made: {"type": "integer", "low": 0, "high": 10000, "phrase": "making a bid of ten wins {}", "zero": "no flat sum for making ten"},
  ten_bid_set: {"type": "integer", "low": 0, "high": 10000, "phrase": "missing a bid of ten costs {}", "zero": "no flat sum for missing ten"},
  ten_bid_bonus: {"type": "integer", "low": 0, "high": 10000, "phrase": "{} extra for making a bid of ten", "zero": "no bonus for making ten"},
  all_bid_made: {"type": "integer", "low": 0, "high": 10000, "phrase": "bidding and making every trick wins {}", "zero": "no flat sum for making them all"},
  all_bid_set: {"type": "integer", "low": 0, "high": 10000, "phrase": "missing a bid of every trick costs {}", "zero": "no flat sum for missing them all"},
  all_bid_wins: {"type": "boolean", "on": "bidding and making every trick wins the game", "off": "bidding and making every trick does not end the game"},
  blind_made_per_trick: {"type": "integer", "low": 0, "high": 1000, "phrase": "a blind contract wins {} a trick"},
  blind_set_per_trick: {"type": "integer", "low": 0, "high": 1000, "phrase": "a blind set costs {} a trick"},
  blind_made: {"type": "integer", "low": 0, "high": 10000, "phrase": "a blind contract wins {}", "zero": "no flat sum for making a blind contract"},
  blind_set: {"type": "integer", "low": 0, "high": 10000, "phrase": "a blind set costs {}", "zero": "no flat sum for missing a blind contract"},
  boston_wins: {"type": "boolean", "on": "a Boston wins the game", "off": "a Boston does not end the game"},
  boston_bonus: {"type": "integer", "low": 0, "high": 10000, "phrase": "{} extra for a Boston", "zero": "no bonus for a Boston"},
  double_bid_sets: {"type": "boolean", "on": "taking double your bid is a set", "off": "taking double your bid is no set"},
  max_overtricks: {"type": "integer", "low": 0, "high": 18, "phrase": "more than {} overtrick{s} is a set", "zero": "any number of overtricks"},
  bonuses: {"type": "bonuses", "most": 8, "high": 10000},
  bidding: {"type": "choice", "phrases": {"each": "each player bids", "side": "one bid a side"}},
  min_side_bid: {"type": "integer", "low": 0, "high": 18, "phrase": "board is {}", "zero": "no board"},
  max_side_bid: {"type": "integer", "low": 0, "high": 18, "phrase": "the highest bid is {}", "zero": "no highest bid"},
  min_table_bid: {"type": "integer", "low": 0, "high": 18, "phrase": "the table must bid {}", "zero": "no table minimum"},
  bids_may_equal_tricks: {"type": "boolean", "on": "the bids may total the tricks", "off": "the bids may not total the tricks"},
  plain_zero: {"type": "boolean", "on": "you may bid zero without going nil", "off": "zero means nil"},
  blind_min_bid: {"type": "integer", "low": 0, "high": 18, "phrase": "blind bids of {} or more", "zero": "no blind contracts"},
  blind_min_deficit: {"type": "integer", "low": 0, "high": 10000, "phrase": "go blind only when {} behind", "zero": "go blind at any score"},
  first_hand_bids_itself: {"type": "boolean", "on": "the first hand bids itself", "off": "the first hand is bid"},
  bid_style: {"type": "choice", "phrases": {"free": "bid what you like", "suicide": "suicide (one partner must bid nil)", "whiz": "whiz (bid your spades or nil)", "mirror": "mirror (bid your spades)"}},
  target: {"type": "integer", "low": 0, "high": 1000000, "phrase": "game to {}", "zero": "no target"},
  both_reach_target: {"type": "choice", "phrases": {"higher_total": "the higher total wins if both go out", "higher_bid": "the higher bidder wins if both go out"}},
  floor: {"type": "integer", "low": -1000000, "high": 0, "phrase": "you lose at {}", "zero": "no floor"},
  min_hands: {"type": "integer", "low": 0, "high": 500, "phrase": "{} hand{s} at least", "zero": "no least number of hands"},
  max_hands: {"type": "integer", "low": 0, "high": 500, "phrase": "{} hand{s} at most", "zero": "any number of hands"},
  sets_to_lose: {"type": "integer", "low": 0, "high": 100, "phrase": "{} set{s} and you lose", "zero": "any number of sets"},
  sets_in_a_row_to_lose: {"type": "integer", "low": 0, "high": 100, "phrase": "{} set{s} in a row and you lose", "zero": "any run of sets"},
  failed_nil_is_set: {"type": "boolean", "on": "a failed nil counts as a set", "off": "a failed nil is not a set"},
  first_hand_min_tricks: {"type": "integer", "low": 0, "high": 18, "phrase": "take {} in the first hand or lose", "zero": "no minimum in the first hand"},
  decks: {"type": "integer", "low": 1, "high": 2, "phrase": "{} deck{s}"},
  identical_cards: {"type": "choice", "phrases": {"later": "the later of two identical cards wins", "earlier": "the earlier of two identical cards wins"}},
  top_trumps: {"type": "cards", "most": 8, "phrase": "{} above the ace", "none": "the ace of spades is high"},
  removed_cards: {"type": "cards", "most": 8, "phrase": "{} left out", "none": "no card left out"},
  kitty: {"type": "choice", "phrases": {"none": "no kitty", "dealer": "the dealer takes the kitty", "lowest_club": "the lowest club takes the kitty"}},
  lead_spades: {"type": "choice", "phrases": {"once_broken": "lead spades once broken", "any_time": "lead spades at any time"}},
  first_lead: {"type": "choice", "phrases": {"dealers_left": "the dealer's left leads", "lowest_club": "the lowest club leads", "highest_bidder": "the highest bidder leads"}},
  nil_pass: {"type": "integer", "low": 0, "high": 4, "phrase": "pass {} card{s} on a nil", "zero": "no pass on a nil"},
  blind_nil_pass: {"type": "integer", "low": 0, "high": 4, "phrase": "pass {} card{s} on a blind nil", "zero": "no pass on a blind nil"},
  misdeal: {"type": "choice", "phrases": {"never": "no misdeals", "no_spades": "no spades is a misdeal", "no_spades_or_no_faces": "no spades, or no face cards, is a misdeal", "no_spades_and_no_faces": "neither spades nor face cards is a misdeal"}},
  redeal_by: {"type": "choice", "phrases": {"same_dealer": "the same dealer redeals", "next_dealer": "the next dealer redeals"}},
  renege_penalty: {"type": "choice", "phrases": {"three_tricks": "a renege costs three tricks", "give_three_tricks": "a renege gives the opponents three tricks", "set": "a renege is a set", "game": "a renege loses the game"}},
};

/** @type {Rules} */
export const DEFAULTS = {
  set_scoring: "minus_bid",
  overtrick_points: 1,
  bag_limit: 10,
  bag_penalty: 100,
  bags_carry_over: true,
  nil_points: 100,
  blind_nil_points: 200,
  failed_nil_tricks: "bags",
  double_nil: "separate",
  double_nil_points: 0,
  ten_bid_made: 0,
  ten_bid_set: 0,
  ten_bid_bonus: 0,
  all_bid_made: 0,
  all_bid_set: 0,
  all_bid_wins: false,
  blind_made_per_trick: 20,
  blind_set_per_trick: 10,
  blind_made: 0,
  blind_set: 0,
  boston_wins: false,
  boston_bonus: 0,
  double_bid_sets: false,
  max_overtricks: 0,
  bonuses: [],
  bidding: "each",
  min_side_bid: 0,
  max_side_bid: 0,
  min_table_bid: 0,
  bids_may_equal_tricks: true,
  plain_zero: false,
  blind_min_bid: 0,
  blind_min_deficit: 0,
  first_hand_bids_itself: false,
  bid_style: "free",
  target: 500,
  both_reach_target: "higher_total",
  floor: 0,
  min_hands: 0,
  max_hands: 0,
  sets_to_lose: 0,
  sets_in_a_row_to_lose: 0,
  failed_nil_is_set: false,
  first_hand_min_tricks: 0,
  decks: 1,
  identical_cards: "later",
  top_trumps: [],
  removed_cards: [],
  kitty: "none",
  lead_spades: "once_broken",
  first_lead: "dealers_left",
  nil_pass: 0,
  blind_nil_pass: 0,
  misdeal: "never",
  redeal_by: "same_dealer",
  renege_penalty: "three_tricks",
};

/** @type {Record<string, Preset>} */
export const PRESETS = {
  standard: {"label": "Standard", "rules": {}},
  pagat: {"label": "Pagat", "rules": {"blind_min_deficit": 100, "blind_nil_pass": 2}},
  casual: {"label": "Casual", "rules": {"set_scoring": "zero"}},
  jokers: {"label": "Joker, joker, deuce", "rules": {"bidding": "side", "min_side_bid": 4, "nil_points": 0, "blind_nil_points": 0, "top_trumps": ["BJ", "LJ", "2S"], "removed_cards": ["2D", "2H"], "blind_min_bid": 6, "blind_min_deficit": 100, "ten_bid_made": 200, "ten_bid_set": 100, "first_hand_bids_itself": true}},
  jokers_deuces: {"label": "Joker, joker, deuce, deuce", "rules": {"bidding": "side", "min_side_bid": 4, "nil_points": 0, "blind_nil_points": 0, "top_trumps": ["BJ", "LJ", "2D", "2S"], "removed_cards": ["2C", "2H"], "blind_min_bid": 6, "blind_min_deficit": 100, "ten_bid_made": 200, "ten_bid_set": 100, "first_hand_bids_itself": true}},
  tournament: {"label": "Tournament", "rules": {"bidding": "side", "min_side_bid": 4, "nil_points": 0, "blind_nil_points": 0, "target": 350, "sets_to_lose": 2, "bag_limit": 0, "lead_spades": "any_time", "renege_penalty": "set"}},
  suicide: {"label": "Suicide", "rules": {"bid_style": "suicide", "blind_nil_points": 0}},
  whiz: {"label": "Whiz", "rules": {"bid_style": "whiz", "blind_nil_points": 0}},
  mirror: {"label": "Mirror", "rules": {"bid_style": "mirror", "blind_nil_points": 0}},
};

/** @type {Record<string, Variant>} */
export const VARIANTS = {
  partners: {"name": "partners", "title": "Partners", "people": 4, "sides": [[0, 2], [1, 3]], "seats": 4, "piles": 4, "deck_sizes": [52], "decks": 1, "restrictions": [["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"]]},
  solo: {"name": "solo", "title": "Four players, each alone", "people": 4, "sides": [[0], [1], [2], [3]], "seats": 4, "piles": 4, "deck_sizes": [52], "decks": 1, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no partners"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"]]},
  two_player: {"name": "two_player", "title": "Two players", "people": 2, "sides": [[0], [1]], "seats": 2, "piles": 4, "deck_sizes": [52], "decks": 1, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no partners"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["first_lead", ["dealers_left", "highest_bidder"], "may deal the lowest club to nobody"], ["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"], ["kitty", ["none"], "is not for four players"]]},
  three_player: {"name": "three_player", "title": "Three players", "people": 3, "sides": [[0], [1], [2]], "seats": 3, "piles": 3, "deck_sizes": [51, 54], "decks": 1, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no partners"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"], ["kitty", ["none"], "is not for four players"]]},
  three_player_dummy: {"name": "three_player_dummy", "title": "Three players and a dummy", "people": 3, "sides": [[0], [1], [2]], "seats": 4, "piles": 4, "deck_sizes": [52], "decks": 1, "restrictions": [["nil_points", [0], "has no nil"], ["blind_nil_points", [0], "has no nil"], ["bid_style", ["free"], "has no nil"], ["first_hand_bids_itself", [false], "needs bids to find a declarer"], ["bids_may_equal_tricks", [true], "has bids that share their tricks"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["first_lead", ["dealers_left", "highest_bidder"], "may deal the lowest club to nobody"], ["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"], ["kitty", ["none"], "is not for four players"]]},
  five_player: {"name": "five_player", "title": "Five players", "people": 5, "sides": [[0], [1], [2], [3], [4]], "seats": 5, "piles": 5, "deck_sizes": [45, 50], "decks": 1, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no partners"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["decks", [1], "is played with one deck"], ["identical_cards", ["later"], "is played with one deck"], ["kitty", ["none"], "is not for four players"]]},
  six_player_pairs: {"name": "six_player_pairs", "title": "Six players, in pairs", "people": 6, "sides": [[0, 3], [1, 4], [2, 5]], "seats": 6, "piles": 6, "deck_sizes": [48, 54, 90, 96, 102, 108], "decks": 2, "restrictions": [["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["kitty", ["none"], "is not for four players"]]},
  six_player_trios: {"name": "six_player_trios", "title": "Six players, in threes", "people": 6, "sides": [[0, 2, 4], [1, 3, 5]], "seats": 6, "piles": 6, "deck_sizes": [48, 54, 90, 96, 102, 108], "decks": 2, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no pairs"], ["nil_pass", [0], "has no pairs"], ["blind_nil_pass", [0], "has no pairs"], ["double_nil", ["separate"], "has no pairs"], ["double_nil_points", [0], "has no pairs"], ["kitty", ["none"], "is not for four players"]]},
  six_player_solo: {"name": "six_player_solo", "title": "Six players, each alone", "people": 6, "sides": [[0], [1], [2], [3], [4], [5]], "seats": 6, "piles": 6, "deck_sizes": [48, 54, 90, 96, 102, 108], "decks": 2, "restrictions": [["bid_style", ["free", "whiz", "mirror"], "has no partners"], ["bidding", ["each"], "has no fixed partners"], ["nil_pass", [0], "has no fixed partners"], ["blind_nil_pass", [0], "has no fixed partners"], ["renege_penalty", ["three_tricks", "set", "game"], "has more than two sides"], ["kitty", ["none"], "is not for four players"]]},
};

/** @type {RuleName[]} */
export const MINIMUM_TRICKS = ["min_side_bid", "min_table_bid", "blind_min_bid", "first_hand_min_tricks"];

/** @type {string[]} */
export const ENDINGS = ["forfeit", "boston", "first_hand", "sets", "floor", "target", "max_hands", "last_hand"];

/** @type {Record<string, string[][]>} */
export const RULING_FIELDS = {
  renege: [["side"], ["seat", "ends_hand", "offence", "play"]],
  tricks: [["side", "tricks"], ["seat"]],
  set: [["side"], ["seat", "ends_hand"]],
  points: [["side", "points"], ["seat"]],
  bonus: [["side", "name"], ["seat", "made"]],
  redeal: [[], []],
  last_hand: [[], []],
  forfeit: [["side"], ["seat"]],
};

/** @type {Record<string, string>} */
export const RENEGE_COUNTS_AS = {
  three_tricks: "tricks",
  give_three_tricks: "give_tricks",
  set: "set",
  game: "forfeit",
};

/** @type {Record<string, string>} */
export const OFFENCE_NAMES = {
  renege: "Renege",
  early_spade_lead: "Early spade lead",
  wrong_opening_lead: "Wrong opening lead",
  wrong_bid: "Wrong bid",
};

export const SERIES_LENGTHS = [1, 3, 5, 7];

export const LIMITS = {
  hands: 500,
  points: 10000,
  total: 1000000,
  tricks: 18,
  removed: 8,
  starting_bags: 10000,
  rulings: 20,
  name: 80,
  note: 500,
  code_points: 12,
  first_year: 1900,
  last_year: 2999,
};

/** @type {Record<string, Shape>} */
export const SHAPES = {
  SideDetailsInput: {"fields": {"side": "integer", "name": "text", "starting_total": "integer", "starting_bags": "integer"}, "ignored": ["seats", "total", "bags", "bags_until_penalty", "sets"]},
  BonusInput: {"fields": {"name": "text", "made": "integer", "missed": "integer"}, "required": ["name"]},
  RulesInput: {"fields": {"set_scoring": "text", "overtrick_points": "integer", "bag_limit": "integer", "bag_penalty": "integer", "bags_carry_over": "flag", "nil_points": "integer", "blind_nil_points": "integer", "failed_nil_tricks": "text", "double_nil": "text", "double_nil_points": "integer", "ten_bid_made": "integer", "ten_bid_set": "integer", "ten_bid_bonus": "integer", "all_bid_made": "integer", "all_bid_set": "integer", "all_bid_wins": "flag", "blind_made_per_trick": "integer", "blind_set_per_trick": "integer", "blind_made": "integer", "blind_set": "integer", "boston_wins": "flag", "boston_bonus": "integer", "double_bid_sets": "flag", "max_overtricks": "integer", "bonuses": ["BonusInput", 64], "bidding": "text", "min_side_bid": "integer", "max_side_bid": "integer", "min_table_bid": "integer", "bids_may_equal_tricks": "flag", "plain_zero": "flag", "blind_min_bid": "integer", "blind_min_deficit": "integer", "first_hand_bids_itself": "flag", "bid_style": "text", "target": "integer", "both_reach_target": "text", "floor": "integer", "min_hands": "integer", "max_hands": "integer", "sets_to_lose": "integer", "sets_in_a_row_to_lose": "integer", "failed_nil_is_set": "flag", "first_hand_min_tricks": "integer", "decks": "integer", "identical_cards": "text", "top_trumps": ["text", 64], "removed_cards": ["text", 64], "kitty": "text", "lead_spades": "text", "first_lead": "text", "nil_pass": "integer", "blind_nil_pass": "integer", "misdeal": "text", "redeal_by": "text", "renege_penalty": "text"}},
  PlayerInput: {"fields": {"seat": "integer", "name": "text"}, "required": ["name"], "ignored": ["substitute"]},
  SeatInput: {"fields": {"kind": "text", "bid": "integer", "seat": "integer", "tricks": "integer"}, "ignored": ["won", "nil_failed_in_trick", "cards_known"]},
  SideInput: {"fields": {"kind": "text", "bid": "integer", "side": "integer", "tricks": "integer"}, "ignored": ["points", "bags_taken", "total_after", "bags_after", "lines", "won", "needs"]},
  PlayedRulingInput: {"fields": {"kind": "text", "side": "integer", "seat": "integer", "tricks": "integer", "points": "integer", "ends_hand": "flag", "note": "text", "offence": "text", "play": "integer", "name": "text", "made": "flag", "withdrawn": "flag"}, "required": ["kind"], "ignored": ["number", "text"]},
  SubstitutionInput: {"fields": {"name": "text", "seat": "integer"}, "required": ["name", "seat"]},
  PlayedHandInput: {"fields": {"seats": ["SeatInput", 64], "sides": ["SideInput", 64], "dealer": "integer", "played_after": "integer", "stands": "flag", "status": "text", "rulings": ["PlayedRulingInput", 64], "substitutions": ["SubstitutionInput", 64]}, "ignored": ["number", "declarer", "warnings", "refereed", "irregularities", "spades_broken", "spades_broken_in_trick", "order", "passes", "draws", "dummy_cards", "tricks"]},
  GameInput: {"fields": {"sides": ["SideDetailsInput", 64], "rules": "RulesInput", "played_at": "time", "players": ["PlayerInput", 64], "variant": "text", "preset": "text", "first_dealer": "integer", "best_of": "integer", "hands": ["PlayedHandInput", 500]}, "required": ["players"], "ignored": ["id", "version", "status", "outcome", "next", "rematch_id", "tricks_per_hand", "rules_summary", "tokens"]},
  PlayerChange: {"fields": {"seat": "integer", "name": "text"}, "ignored": ["substitute"]},
  GameChange: {"fields": {"sides": ["SideDetailsInput", 64], "rules": "RulesInput", "played_at": "time", "players": ["PlayerChange", 64], "status": "text", "variant": "text", "preset": "text", "first_dealer": "integer", "best_of": "integer"}, "ignored": ["id", "version", "outcome", "next", "hands", "rematch_id", "tricks_per_hand", "rules_summary", "tokens"]},
  HandInput: {"fields": {"seats": ["SeatInput", 64], "sides": ["SideInput", 64], "dealer": "integer", "played_after": "integer", "stands": "flag", "status": "text"}, "ignored": ["number", "declarer", "rulings", "substitutions", "warnings", "refereed", "irregularities", "spades_broken", "spades_broken_in_trick", "order", "passes", "draws", "dummy_cards", "tricks"]},
  BidInput: {"fields": {"kind": "text", "bid": "integer"}, "ignored": ["seat"]},
  RulingInput: {"fields": {"kind": "text", "side": "integer", "seat": "integer", "tricks": "integer", "points": "integer", "ends_hand": "flag", "note": "text", "offence": "text", "play": "integer", "name": "text", "made": "flag"}, "required": ["kind"], "ignored": ["number", "withdrawn", "text"]},
  SubstituteInput: {"fields": {"name": "text"}, "required": ["name"], "ignored": ["seat"]},
};
