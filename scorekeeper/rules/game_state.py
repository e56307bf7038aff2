"""Where a game stands between two hands: all that the next hand's score depends on."""

from msgspec import Struct

from scorekeeper.rules.hand import Substitution


class GameState(Struct, frozen=True, array_like=True):
    dealer: int  # of the next hand
    totals: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    sets_in_a_row: tuple[int, ...]
    scored: int = 0
    substitutes: tuple[Substitution, ...] = ()  # the latest in each seat
    time_called: bool = False
    # An ending without a winner is a tie, and one more hand is played.
    ending: str | None = None
    winner: int | None = None
    forfeited: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
