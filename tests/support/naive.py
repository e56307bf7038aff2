"""A second scorer: plain, slow, and sharing nothing with the first. It checks no input.

It reads the body of `POST /v1/score`, as `tables.py` writes it: the tricks of every seat, and
each bid with its kind.
"""

DEFAULTS = {
    "set_scoring": "minus_bid", "overtrick_points": 1, "bag_limit": 10, "bag_penalty": 100,
    "bags_carry_over": True, "nil_points": 100, "blind_nil_points": 200,
    "failed_nil_tricks": "bags", "double_nil": "separate", "ten_bid_made": 0, "ten_bid_set": 0,
    "ten_bid_bonus": 0, "blind_made_per_trick": 20, "blind_set_per_trick": 10,
    "boston_wins": False, "boston_bonus": 0, "double_bid_sets": False, "min_table_bid": 0,
    "target": 500, "floor": 0, "max_hands": 0, "sets_to_lose": 0, "sets_in_a_row_to_lose": 0,
    "redeal_by": "same_dealer", "renege_penalty": "three_tricks", "double_nil_points": 0,
    "all_bid_made": 0, "all_bid_set": 0, "all_bid_wins": False, "blind_made": 0, "blind_set": 0,
    "max_overtricks": 0, "bonuses": [], "both_reach_target": "higher_total", "min_hands": 0,
    "failed_nil_is_set": False, "first_hand_min_tricks": 0,
}  # fmt: skip
JOKERS = {"ten_bid_made": 200, "ten_bid_set": 100}
PRESETS = {
    "casual": {"set_scoring": "zero"},
    "jokers": JOKERS,
    "jokers_deuces": JOKERS,
    "tournament": {"target": 350, "sets_to_lose": 2, "bag_limit": 0, "renege_penalty": "set"},
}
REASONS = ["forfeit", "boston", "first_hand", "sets", "floor", "target", "max_hands", "last_hand"]
PARTNERS = {
    "partners": [[0, 2], [1, 3]],
    "six_player_pairs": [[0, 3], [1, 4], [2, 5]],
    "six_player_trios": [[0, 2, 4], [1, 3, 5]],
}


class NaiveSide:
    def __init__(self, seats, start):
        self.seats = seats
        self.total = start.get("starting_total", 0)
        self.bags = start.get("starting_bags", 0)
        self.history = []  # for each scored hand, whether the side was set
        self.out = False
        self.forfeited = False
        self.last_bid = 0


class NaiveGame:
    def __init__(self, body, tricks_per_hand=13):
        self.every_trick = tricks_per_hand
        self.rules = DEFAULTS | PRESETS.get(body["preset"], {}) | body["rules"]
        self.variant = body["variant"]
        self.people = len(body["players"])
        seats = PARTNERS.get(self.variant) or [[n] for n in range(self.people)]
        starts = body["sides"] or [{}] * len(seats)
        self.sides = [NaiveSide(*pair) for pair in zip(seats, starts, strict=True)]
        self.dealer = body.get("first_dealer", self.people - 1)
        self.reasons = set()
        self.winner = None
        self.time_called = False
        self.statuses = []
        for hand in body["hands"]:
            self.play(hand)

    @property
    def outcome(self):
        if self.winner is not None:
            return self.winner, next(reason for reason in REASONS if reason in self.reasons)
        return None

    def play(self, hand):
        if self.winner is not None:
            self.statuses.append("void")
            return
        dealer = hand.get("dealer", self.dealer)
        rulings = [self.counts_as(r) for r in hand.get("rulings", []) if not r.get("withdrawn")]
        for ruling in rulings:
            if ruling["kind"] == "points":
                self.sides[ruling["side"]].total += ruling["points"]
            if ruling["kind"] == "bonus":
                [bonus] = [b for b in self.rules["bonuses"] if b["name"].upper() == ruling["name"]]
                won = bonus["made"] if ruling["made"] else -bonus["missed"]
                self.sides[ruling["side"]].total += won
            if ruling["kind"] == "forfeit":
                self.sides[ruling["side"]].forfeited = self.sides[ruling["side"]].out = True
                self.reasons.add("forfeit")
            if ruling["kind"] == "last_hand":
                self.time_called = True
        kinds = [ruling["kind"] for ruling in rulings]
        bids = [self.bids(hand, n) for n in range(len(self.sides))]
        has_bids = any(contract is not None or nils for contract, _, nils in bids)
        too_low = has_bids and sum(bid[0] or 0 for bid in bids) < self.rules["min_table_bid"]
        self.dealer = (dealer + 1) % self.people
        if "redeal" in kinds or too_low:
            self.statuses.append("thrown_in")
            if self.rules["redeal_by"] == "same_dealer":
                self.dealer = dealer
            if "forfeit" in kinds:
                self.pick_winner()
            return
        self.statuses.append("scored")
        stopped = any(ruling.get("ends_hand") for ruling in rulings)
        tricks = [0] * 6 if stopped else [seat["tricks"] for seat in hand["seats"]]
        sides = range(len(self.sides))
        # For each side, who won each of the tricks that count for it: a seat, or None for a gift.
        piles = [
            [seat for seat in self.trick_takers(n, bids, dealer) for _ in range(tricks[seat])]
            for n in sides
        ]
        gifts = []
        for n in [ruling["side"] for ruling in rulings if ruling["kind"] == "give"] * 3:
            piles[n].sort(key=lambda seat, n=n: seat not in bids[n][2])
            if piles[n]:
                piles[n].pop()
                gifts.append(1 - n)
        for n in gifts:
            piles[n].append(None)
        bostons = []
        for n, side in enumerate(self.sides):
            own = [ruling for ruling in rulings if ruling.get("side") == n]
            made = self.score(side, bids[n], piles[n], tricks, own, stopped)
            side.last_bid = bids[n][0] or 0
            wins = made and self.rules["all_bid_wins"] and side.last_bid == self.every_trick
            wins = wins and None not in piles[n]
            if len(piles[n]) == self.every_trick and None not in piles[n]:
                side.total += self.rules["boston_bonus"]
                wins = wins or self.rules["boston_wins"]
            if wins and not side.forfeited:
                bostons.append(side)
            is_first = self.statuses.count("scored") == 1 and not stopped
            if is_first and len(piles[n]) < self.rules["first_hand_min_tricks"]:
                self.reasons.add("first_hand")
                side.out = True
        self.look_for_ending(bostons)

    def counts_as(self, ruling):
        ruling = dict(ruling)
        if "seat" in ruling:
            ruling["side"] = ruling["seat"] % len(self.sides)
        if ruling["kind"] == "renege":
            ruling["reneger"] = ruling.get("seat") if self.variant in PARTNERS else ruling["side"]
            ruling["tricks"] = 3
            penalty = self.rules["renege_penalty"]
            ruling["kind"] = {"three_tricks": "tricks", "set": "set", "game": "forfeit"}.get(
                penalty, "give"
            )
        return ruling

    def bids(self, hand, n):
        """A side's contract (None if it has none), whether that is blind, and its nils' stakes."""
        contract, blind, nils = None, False, {}
        entries = [(s, hand["seats"][s]) for s in self.sides[n].seats if "seats" in hand]
        if "sides" in hand:
            entries.append((None, hand["sides"][n]))
        for seat, entry in entries:
            if entry.get("kind") in ("nil", "blind_nil"):
                nils[seat] = entry["kind"], self.rules[entry["kind"] + "_points"]
            elif "bid" in entry:
                contract = (contract or 0) + entry["bid"]
                blind = entry["kind"] == "blind"
        return contract, blind, nils

    def trick_takers(self, n, bids, dealer):
        if self.variant != "three_player_dummy":
            return self.sides[n].seats
        declarer = (dealer + 1) % 3
        for seat in ((dealer + 2) % 3, dealer):
            if bids[seat][0] > bids[declarer][0]:
                declarer = seat
        return [n, 3] if n == declarer else [seat for seat in (0, 1, 2) if seat != declarer]

    def score(self, side, bid, pile, tricks, rulings, stopped):
        """Returns whether the side made a contract."""
        rules, taken = self.rules, len(pile)
        contract, blind, nils = bid
        forced = any(ruling["kind"] == "set" for ruling in rulings)
        extra = sum(ruling["tricks"] for ruling in rulings if ruling["kind"] == "tricks")
        if contract is None and not nils:
            side.total += 0 if forced else 10 * max(taken - extra, 0)
            side.history.append(False)
            return False

        renegers = [ruling.get("reneger") for ruling in rulings]
        failed = [seat for seat in nils if tricks[seat] > 0 or seat in renegers]
        if len(nils) == 2 and rules["double_nil"] == "together" and failed:
            failed = list(nils)
        won = 0
        for seat, (_, stake) in nils.items():
            if seat in failed:
                won -= stake
            elif not (stopped and forced):
                won += stake
        if won and not failed and [kind for kind, _ in nils.values()] == ["nil", "nil"]:
            won = rules["double_nil_points"] or won
        side.total += won

        bags, nil_tricks = 0, sum(seat in nils for seat in pile)
        pooled = rules["failed_nil_tricks"] == "help_partner" and contract is not None
        if not pooled:
            taken -= nil_tricks
            free = len(nils) == 2 and rules["double_nil"] in ("separate_no_bags", "together")
            if rules["failed_nil_tricks"] != "ignored" and not free:
                bags = nil_tricks

        missed = False
        if contract is not None:
            if stopped:
                taken, extra = contract, 0
            own = taken - pile.count(None)
            if rules["double_bid_sets"] and contract > 0 and own >= contract * 2:
                forced = True
            if rules["max_overtricks"] and own > contract + rules["max_overtricks"]:
                forced = True
            missed = forced or taken < contract + extra
            if missed:
                short = contract if forced else contract + extra - taken
                side.total -= self.cost_of_set(contract, blind, short)
            else:
                side.total += self.worth(contract, blind)
                bags += taken - contract
        side.history.append(missed or bool(failed and rules["failed_nil_is_set"]))
        self.add_bags(side, bags)
        return contract is not None and not missed

    def worth(self, contract, blind):
        bonus = self.rules["ten_bid_bonus"] if contract >= 10 else 0
        if blind:
            return (
                self.rules["blind_made"] or contract * self.rules["blind_made_per_trick"]
            ) + bonus
        if contract == self.every_trick and self.rules["all_bid_made"] != 0:
            return self.rules["all_bid_made"] + bonus
        if contract >= 10 and self.rules["ten_bid_made"] != 0:
            return self.rules["ten_bid_made"] + bonus
        return contract * 10 + bonus

    def cost_of_set(self, contract, blind, short):
        if blind:
            return self.rules["blind_set"] or contract * self.rules["blind_set_per_trick"]
        if contract == self.every_trick and self.rules["all_bid_set"] != 0:
            return self.rules["all_bid_set"]
        if contract >= 10 and self.rules["ten_bid_set"] != 0:
            return self.rules["ten_bid_set"]
        costs = {"minus_bid": contract * 10, "zero": 0, "minus_short": short * 10}
        return costs[self.rules["set_scoring"]]

    def add_bags(self, side, bags):
        side.total += bags * self.rules["overtrick_points"]
        for _ in range(bags):
            side.bags += 1
            if side.bags == self.rules["bag_limit"]:
                side.total -= self.rules["bag_penalty"]
                side.bags = 0
                if not self.rules["bags_carry_over"]:
                    break

    def look_for_ending(self, bostons):
        rules = self.rules
        went_out = []
        for side in self.sides if self.statuses.count("scored") >= rules["min_hands"] else []:
            run = rules["sets_in_a_row_to_lose"]
            if (rules["sets_to_lose"] and side.history.count(True) >= rules["sets_to_lose"]) or (
                run and side.history[-run:] == [True] * run
            ):
                self.reasons.add("sets")
                side.out = True
            if rules["floor"] and side.total <= rules["floor"]:
                self.reasons.add("floor")
                side.out = True
            if rules["target"] and side.total >= rules["target"]:
                self.reasons.add("target")
                went_out.append(side)
        if rules["max_hands"] and self.statuses.count("scored") >= rules["max_hands"]:
            self.reasons.add("max_hands")
        if self.time_called:
            self.reasons.add("last_hand")
        if bostons:
            self.reasons.add("boston")
            for side in self.sides:
                side.out = side not in bostons
        if self.reasons:
            self.pick_winner(went_out if rules["both_reach_target"] == "higher_bid" else [])

    def pick_winner(self, by_bid=()):
        left = [side for side in self.sides if not side.out] or self.sides
        if bidders := [side for side in left if side in by_bid]:
            highest = max(side.last_bid for side in bidders)
            left = [side for side in bidders if side.last_bid == highest]
        ranked = sorted(left, key=lambda side: -side.total)
        if len(ranked) == 1 or ranked[0].total > ranked[1].total:
            self.winner = self.sides.index(ranked[0])
