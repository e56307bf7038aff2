"""What a hand is played under: the variant, the house rules and the people in the seats."""

from msgspec import Struct

from scorekeeper.rules.compatibility import tricks_in_hand
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.variants import Variant


class Table(Struct, frozen=True):
    variant: Variant
    rules: HouseRules
    names: tuple[str, ...]

    @property
    def tricks(self) -> int:
        return tricks_in_hand(self.variant, self.rules)

    @property
    def highest_bid(self) -> int:
        tricks = self.tricks
        return min(self.rules.max_side_bid or tricks, tricks)

    def bidding_order(self, dealer: int) -> list[int]:
        return self.variant.bidding_order(dealer, by_side=self.rules.bidding == "side")

    def name(self, seat: int) -> str:
        return self.names[seat] if seat < self.variant.people else "the dummy"

    def side_name(self, side: int) -> str:
        return " & ".join(self.names[seat] for seat in self.variant.sides[side])
