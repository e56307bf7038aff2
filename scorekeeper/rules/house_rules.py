"""Every house rule, declared once.

Validation, the request and response schemas, `GET /v1/rules`, a game's summary and the table in
docs/rules.md all come from these declarations. A game stored before a rule existed reads as having
its default, so a new rule's default must be the behaviour that it replaces.
"""

from typing import Annotated, get_type_hints

from msgspec import Struct

from scorekeeper.rules.rule_types import Bonus, Bonuses, Cards, Choice, Number, Rule, Switch

SCORING, BIDDING, ENDING, PLAY = "scoring", "bidding", "ending", "play"
MAX_HANDS = 500
MAX_POINTS = 10_000
MAX_TOTAL = 1_000_000
MAX_TRICKS = 18
MAX_REMOVED = 8


# fmt: off
class HouseRules(Struct, frozen=True, kw_only=True, cache_hash=True):
    set_scoring: Annotated[str, Choice(
        SCORING, "A set", "What a missed contract costs.",
        {"minus_bid": "a set costs 10 a trick bid",
         "zero": "a set scores nothing",
         "minus_short": "a set costs 10 a trick short"},
    )] = "minus_bid"
    overtrick_points: Annotated[int, Number(
        SCORING, "Points for a bag", "What each bag scores. May be 0 or negative.",
        -100, 100, "a bag scores {}",
    )] = 1
    bag_limit: Annotated[int, Number(
        SCORING, "Bag limit", "How many bags bring a penalty. At 0, bags are only counted.",
        0, 100, "a penalty at {} bag{s}", "no bag penalty",
    )] = 10
    bag_penalty: Annotated[int, Number(
        SCORING, "Bag penalty", "Points lost on reaching the bag limit.",
        0, MAX_POINTS, "the bag penalty is {}",
    )] = 100
    bags_carry_over: Annotated[bool, Switch(
        SCORING, "Bags carry over",
        "Bags past the limit count toward the next penalty. "
        "If off, a hand brings one penalty at most and the count returns to 0.",
        "bags carry over", "bags go back to 0 after a penalty",
    )] = True
    nil_points: Annotated[int, Number(
        SCORING, "Nil", "Won or lost by a nil. At 0, nil is banned.",
        0, MAX_POINTS, "nil is worth {}", "no nil",
    )] = 100
    blind_nil_points: Annotated[int, Number(
        SCORING, "Blind nil", "Won or lost by a blind nil. At 0, blind nil is banned.",
        0, MAX_POINTS, "blind nil is worth {}", "no blind nil",
    )] = 200
    failed_nil_tricks: Annotated[str, Choice(
        SCORING, "A failed nil's tricks", "What becomes of the tricks that a nil bidder takes.",
        {"bags": "a failed nil's tricks are bags",
         "help_partner": "a failed nil's tricks help the partner",
         "ignored": "a failed nil's tricks count for nothing"},
    )] = "bags"
    double_nil: Annotated[str, Choice(
        SCORING, "Double nil", "How a side is scored when both partners bid nil.",
        {"separate": "partners' nils are scored apart",
         "separate_no_bags": "partners' nils are scored apart, with no bags",
         "together": "partners' nils stand or fall together, with no bags"},
    )] = "separate"
    double_nil_points: Annotated[int, Number(
        SCORING, "Double nil, made", "Won in place of two plain nils when a pair makes both.",
        0, MAX_POINTS, "a double nil wins {}", "no special sum for a double nil",
    )] = 0
    ten_bid_made: Annotated[int, Number(
        SCORING, "Ten bid, made", "A made contract of 10 or more wins this flat sum instead.",
        0, MAX_POINTS, "making a bid of ten wins {}", "no flat sum for making ten",
    )] = 0
    ten_bid_set: Annotated[int, Number(
        SCORING, "Ten bid, set", "A missed contract of 10 or more loses this flat sum instead.",
        0, MAX_POINTS, "missing a bid of ten costs {}", "no flat sum for missing ten",
    )] = 0
    ten_bid_bonus: Annotated[int, Number(
        SCORING, "Ten bid bonus", "Added on top of a made contract of 10 or more.",
        0, MAX_POINTS, "{} extra for making a bid of ten", "no bonus for making ten",
    )] = 0
    all_bid_made: Annotated[int, Number(
        SCORING, "Every trick bid, made",
        "A made contract of every trick in the hand wins this flat sum instead.",
        0, MAX_POINTS, "bidding and making every trick wins {}", "no flat sum for making them all",
    )] = 0
    all_bid_set: Annotated[int, Number(
        SCORING, "Every trick bid, set",
        "A missed contract of every trick in the hand loses this flat sum instead.",
        0, MAX_POINTS, "missing a bid of every trick costs {}", "no flat sum for missing them all",
    )] = 0
    all_bid_wins: Annotated[bool, Switch(
        SCORING, "Every trick bid wins", "Making a contract of every trick wins the game at once.",
        "bidding and making every trick wins the game",
        "bidding and making every trick does not end the game",
    )] = False
    blind_made_per_trick: Annotated[int, Number(
        SCORING, "Blind contract, made", "Won for each trick bid in a made blind contract.",
        0, 1000, "a blind contract wins {} a trick",
    )] = 20
    blind_set_per_trick: Annotated[int, Number(
        SCORING, "Blind contract, set", "Lost for each trick bid in a missed blind contract.",
        0, 1000, "a blind set costs {} a trick",
    )] = 10
    blind_made: Annotated[int, Number(
        SCORING, "Blind contract, flat sum won",
        "A made blind contract wins this flat sum instead.",
        0, MAX_POINTS, "a blind contract wins {}", "no flat sum for making a blind contract",
    )] = 0
    blind_set: Annotated[int, Number(
        SCORING, "Blind contract, flat sum lost",
        "A missed blind contract loses this flat sum instead.",
        0, MAX_POINTS, "a blind set costs {}", "no flat sum for missing a blind contract",
    )] = 0
    boston_wins: Annotated[bool, Switch(
        SCORING, "A Boston wins", "Taking every trick of a hand wins the game at once.",
        "a Boston wins the game", "a Boston does not end the game",
    )] = False
    boston_bonus: Annotated[int, Number(
        SCORING, "Boston bonus", "Added for taking every trick of a hand.",
        0, MAX_POINTS, "{} extra for a Boston", "no bonus for a Boston",
    )] = 0
    double_bid_sets: Annotated[bool, Switch(
        SCORING, "Doubling the bid is a set", "Taking twice the contract or more counts as a set.",
        "taking double your bid is a set", "taking double your bid is no set",
    )] = False
    max_overtricks: Annotated[int, Number(
        SCORING, "Most overtricks", "Taking more than this many over the contract counts as a set.",
        0, MAX_TRICKS, "more than {} overtrick{s} is a set", "any number of overtricks",
    )] = 0
    bonuses: Annotated[tuple[Bonus, ...], Bonuses(
        SCORING, "The table's own bonuses",
        "Side bets such as bemo, each with a name, the points won if it is made, and the points "
        "lost if it is missed. A bonus ruling scores one.",
        8, MAX_POINTS,
    )] = ()

    bidding: Annotated[str, Choice(
        BIDDING, "Who bids", "Whether partners bid one by one or give one number between them.",
        {"each": "each player bids", "side": "one bid a side"},
    )] = "each"
    min_side_bid: Annotated[int, Number(
        BIDDING, "Board", "The lowest contract. It binds a nil's partner, but not a double nil.",
        0, MAX_TRICKS, "board is {}", "no board",
    )] = 0
    max_side_bid: Annotated[int, Number(
        BIDDING, "Highest bid", "The highest contract.",
        0, MAX_TRICKS, "the highest bid is {}", "no highest bid",
    )] = 0
    min_table_bid: Annotated[int, Number(
        BIDDING, "Table minimum", "The hand is thrown in if the contracts total less than this.",
        0, MAX_TRICKS, "the table must bid {}", "no table minimum",
    )] = 0
    bids_may_equal_tricks: Annotated[bool, Switch(
        BIDDING, "Bids may total the tricks",
        "If off, the last bid may not bring the contracts to exactly the tricks in the hand.",
        "the bids may total the tricks", "the bids may not total the tricks",
    )] = True
    plain_zero: Annotated[bool, Switch(
        BIDDING, "Plain zero", "Allows a bid of 0 that is not a nil.",
        "you may bid zero without going nil", "zero means nil",
    )] = False
    blind_min_bid: Annotated[int, Number(
        BIDDING, "Lowest blind contract",
        "Allows blind contracts of at least this many tricks. Partners bid one as a side.",
        0, MAX_TRICKS, "blind bids of {} or more", "no blind contracts",
    )] = 0
    blind_min_deficit: Annotated[int, Number(
        BIDDING, "Behind to go blind", "How far a side must trail the leader for any blind bid.",
        0, MAX_POINTS, "go blind only when {} behind", "go blind at any score",
    )] = 0
    first_hand_bids_itself: Annotated[bool, Switch(
        BIDDING, "The first hand bids itself",
        "The first scored hand has no bids: 10 a trick, and no bags.",
        "the first hand bids itself", "the first hand is bid",
    )] = False
    bid_style: Annotated[str, Choice(
        BIDDING, "Style of bidding", "What a player is obliged to bid.",
        {"free": "bid what you like",
         "suicide": "suicide (one partner must bid nil)",
         "whiz": "whiz (bid your spades or nil)",
         "mirror": "mirror (bid your spades)"},
    )] = "free"

    target: Annotated[int, Number(
        ENDING, "Target", "The game ends after a hand in which a side reaches this total.",
        0, MAX_TOTAL, "game to {}", "no target",
    )] = 500
    both_reach_target: Annotated[str, Choice(
        ENDING, "Both reach the target", "Who wins when several sides are at the target at once.",
        {"higher_total": "the higher total wins if both go out",
         "higher_bid": "the higher bidder wins if both go out"},
    )] = "higher_total"
    floor: Annotated[int, Number(
        ENDING, "Floor", "A side loses at or below this negative total.",
        -MAX_TOTAL, 0, "you lose at {}", "no floor",
    )] = 0
    min_hands: Annotated[int, Number(
        ENDING, "Least number of hands",
        "The target, the floor and sets end no game before this many scored hands.",
        0, MAX_HANDS, "{} hand{s} at least", "no least number of hands",
    )] = 0
    max_hands: Annotated[int, Number(
        ENDING, "Number of hands", "The highest total wins after this many scored hands.",
        0, MAX_HANDS, "{} hand{s} at most", "any number of hands",
    )] = 0
    sets_to_lose: Annotated[int, Number(
        ENDING, "Sets to lose", "A side loses on missing this many contracts.",
        0, 100, "{} set{s} and you lose", "any number of sets",
    )] = 0
    sets_in_a_row_to_lose: Annotated[int, Number(
        ENDING, "Sets in a row to lose", "A side loses on being set in this many hands running.",
        0, 100, "{} set{s} in a row and you lose", "any run of sets",
    )] = 0
    failed_nil_is_set: Annotated[bool, Switch(
        ENDING, "A failed nil is a set",
        "A failed nil counts toward losing on sets. A hand is one set at most.",
        "a failed nil counts as a set", "a failed nil is not a set",
    )] = False
    first_hand_min_tricks: Annotated[int, Number(
        ENDING, "First hand minimum",
        "A side that takes fewer tricks than this in the first scored hand loses.",
        0, MAX_TRICKS, "take {} in the first hand or lose", "no minimum in the first hand",
    )] = 0

    decks: Annotated[int, Number(
        PLAY, "Decks", "How many decks are shuffled together. Only six players use two.",
        1, 2, "{} deck{s}",
    )] = 1
    identical_cards: Annotated[str, Choice(
        PLAY, "Identical cards", "With two decks, which of two identical cards wins a trick.",
        {"later": "the later of two identical cards wins",
         "earlier": "the earlier of two identical cards wins"},
    )] = "later"
    top_trumps: Annotated[tuple[str, ...], Cards(
        PLAY, "Top trumps",
        "Cards that rank above the ace of spades, highest first. They count as spades.",
        8, "{} above the ace", "the ace of spades is high",
    )] = ()
    removed_cards: Annotated[tuple[str, ...], Cards(
        PLAY, "Cards left out",
        "Cards taken out of every deck. By default, the lowest that keep the deal even.",
        MAX_REMOVED, "{} left out", "no card left out",
    )] = ()
    kitty: Annotated[str, Choice(
        PLAY, "Kitty",
        "Four players deal 54 cards, and one of them takes the two spare and discards two.",
        {"none": "no kitty",
         "dealer": "the dealer takes the kitty",
         "lowest_club": "the lowest club takes the kitty"},
    )] = "none"
    lead_spades: Annotated[str, Choice(
        PLAY, "Leading spades", "When a spade may be led.",
        {"once_broken": "lead spades once broken", "any_time": "lead spades at any time"},
    )] = "once_broken"
    first_lead: Annotated[str, Choice(
        PLAY, "First lead", "Who leads to the first trick.",
        {"dealers_left": "the dealer's left leads",
         "lowest_club": "the lowest club leads",
         "highest_bidder": "the highest bidder leads"},
    )] = "dealers_left"
    nil_pass: Annotated[int, Number(
        PLAY, "Pass after a nil", "Cards that partners swap after a nil.",
        0, 4, "pass {} card{s} on a nil", "no pass on a nil",
    )] = 0
    blind_nil_pass: Annotated[int, Number(
        PLAY, "Pass after a blind nil", "Cards that partners swap after a blind nil.",
        0, 4, "pass {} card{s} on a blind nil", "no pass on a blind nil",
    )] = 0
    misdeal: Annotated[str, Choice(
        PLAY, "Misdeal", "The cards with which a player may throw the hand in.",
        {"never": "no misdeals",
         "no_spades": "no spades is a misdeal",
         "no_spades_or_no_faces": "no spades, or no face cards, is a misdeal",
         "no_spades_and_no_faces": "neither spades nor face cards is a misdeal"},
    )] = "never"
    redeal_by: Annotated[str, Choice(
        PLAY, "Who redeals", "Who deals after a hand is thrown in.",
        {"same_dealer": "the same dealer redeals", "next_dealer": "the next dealer redeals"},
    )] = "same_dealer"
    renege_penalty: Annotated[str, Choice(
        PLAY, "Renege", "What a renege costs, once the table rules it one.",
        {"three_tricks": "a renege costs three tricks",
         "give_three_tricks": "a renege gives the opponents three tricks",
         "set": "a renege is a set",
         "game": "a renege loses the game"},
    )] = "three_tricks"
# fmt: on


DEFAULTS = HouseRules()
RULES: dict[str, Rule] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(HouseRules, include_extras=True).items()
    if name in HouseRules.__struct_fields__
}
