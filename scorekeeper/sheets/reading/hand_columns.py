"""In a hand-by-hand sheet, which columns belong to which seat or side."""

from dataclasses import dataclass, field

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import partners_in
from scorekeeper.sheets.reading.header import SCORE_FIELDS, Header
from scorekeeper.sheets.reading.headings import COMPASS, Heading
from scorekeeper.sheets.reading.layout import side_rank
from scorekeeper.sheets.reading.options import ADJACENT, PLAYERS, TEAMS, Options
from scorekeeper.sheets.reading.remarks import Column, Warnings, unreadable

_NAMES = ("team", "player", "partner", "name", "bare")
_FIGURES = ("bid", "tricks", "bags", *SCORE_FIELDS)
_EXAMPLE = (
    'Give one row to each hand, headed like "Hand, Ada bid, Ada tricks, Ben bid, Ben tricks", '
    "or give such a list as columns."
)


@dataclass(eq=False)
class Owner:
    """A seat or a side, and its columns by field. Its name is in the heading or under "name"."""

    first: Heading
    columns: dict[str, Column] = field(default_factory=dict)

    @property
    def plays(self) -> bool:
        return "bid" in self.columns or "tricks" in self.columns


@dataclass
class HandColumns:
    seats: list[Owner]  # clockwise; none, where only sides are named
    sides: dict[int, Owner]


def hand_columns(header: Header, options: Options, warnings: Warnings) -> HandColumns:
    owners = _owners(header)
    sides = [owner for owner in owners if _is_side(owner, owners, options)]
    seats = [owner for owner in owners if owner not in sides and owner.plays]
    if not seats:
        seats = [o for o in owners if o not in sides and o.first.slot and "name" in o.columns]
    if not 2 <= len(seats) <= 4 and (seats or sum(side.plays for side in sides) != 2):
        found = sum(owner.plays for owner in owners)
        raise _misfit(
            header, f"Bids and tricks must be for 2 to 4 players or 2 sides, not {found}."
        )
    seats = _clockwise(seats, sides, options, warnings)
    if len(seats) == 2 and not options.sides and not any(seat.first.slot for seat in seats):
        remark = "The two bidders were read as two people playing alone, not as two teams."
        warnings.add("sides_read_as_players", remark, parameter="sides")
    extras = [o for o in owners if o not in seats and o not in sides and not any(o.first.owner)]
    return HandColumns(seats, _numbered(sides or extras[: len(extras) * (len(extras) > 1)], seats))


def _misfit(header: Header, cause: str) -> Refusal:
    return unreadable(f"{cause} {_EXAMPLE}", header.row.number or None, "columns")


def _owners(header: Header) -> list[Owner]:
    """Headings that say whose they are go together; plain ones by their turn."""
    owners: dict[object, Owner] = {}
    turns: dict[str, int] = {}
    for heading in header.having(*_NAMES, *_FIGURES):
        kind = "name" if heading.field in _NAMES else heading.field
        turns[kind] = turns.get(kind, 0) + (not any(heading.owner))
        key = heading.owner if any(heading.owner) else turns[kind]
        if heading.side == "winner":
            continue
        owner = owners.setdefault(key, Owner(heading))
        if kind in owner.columns and kind in ("bid", "tricks"):
            both = series((owner.columns[kind], heading.column))
            raise _misfit(header, f"Columns {both} have the same meaning.")
        owner.columns.setdefault(kind, heading.column)
        if heading.field == "team":
            owner.columns["team"] = heading.column
    return _with_names(list(owners.values()))


def _with_names(owners: list[Owner]) -> list[Owner]:
    """Joins "Player 1" or "Team 1" to the plain "Bid" or the "Bid 1" that goes with it."""
    named = [o for o in owners if set(o.columns) <= {"name", "team"} and o.first.field != "bare"]
    nameless = [o for o in owners if o.plays and not o.first.who.strip("1234 ")]
    if named and len(named) == len(nameless) and not any("name" in o.columns for o in nameless):
        for group in (named, nameless):
            if all(o.first.slot or o.first.side for o in nameless):
                group.sort(key=lambda o: (side_rank(o.first.side), o.first.slot))
        for owner, figures in zip(named, nameless, strict=True):
            owner.columns |= figures.columns
        return [owner for owner in owners if owner not in nameless]
    return owners


def _is_side(owner: Owner, owners: list[Owner], options: Options) -> bool:
    first = owner.first
    if first.side:
        # One "Guest" among Ada, Ben and Cy is a person.
        return not first.slot and sum(bool(other.first.side) for other in owners) > 1
    if options.sides == PLAYERS or (first.slot and first.named):
        return False
    only_two = options.sides == TEAMS and sum(other.plays for other in owners) == 2
    return only_two or "team" in owner.columns or len(partners_in(first.who)) == 2


def _clockwise(
    seats: list[Owner], sides: list[Owner], options: Options, warnings: Warnings
) -> list[Owner]:
    if all(seat.first.side for seat in seats):
        return sorted(seats, key=lambda seat: (seat.first.slot, side_rank(seat.first.side)))
    if all(seat.first.slot for seat in seats):
        seats = sorted(seats, key=lambda seat: seat.first.slot)
    is_seated = all(
        s.first.slot and (s.first.named or s.first.who.lower() in COMPASS) for s in seats
    )
    if len(seats) != 4 or is_seated or options.variant not in (None, "partners"):
        return seats
    pairs = [set(map(name_key, partners_in(side.first.who))) for side in sides]
    names = [name_key(seat.first.who) for seat in seats]
    partner = next((at for at in (1, 2, 3) if {names[0], names[at]} in pairs), None)
    if partner is None:
        partner = 1 if options.partners == ADJACENT else 2
        if options.partners is None:
            first, third = (quoted(seat.first.column.heading) for seat in seats[::2])
            remark = (
                f"Players were read in the order of their seats, so {first} and {third} are "
                "partners. If partners are side by side, import with partners=adjacent."
            )
            warnings.add("partners_assumed", remark, parameter="partners")
    left, right = (seat for at, seat in enumerate(seats) if at not in (0, partner))
    return [seats[0], left, seats[partner], right]


def _numbered(sides: list[Owner], seats: list[Owner]) -> dict[int, Owner]:
    """A side named after its players is theirs. The others go in order."""
    if not seats:
        sides = [side for side in sides if side.plays]
    names = [name_key(seat.first.who) for seat in seats]
    numbered = dict(enumerate(sorted(sides, key=lambda side: side_rank(side.first.side))))
    if len(sides) == 2 and len(seats) == 4 and not sides[0].first.side:
        first = name_key(partners_in(sides[0].first.who)[0])
        if first and first in names[1::2]:
            return {0: sides[1], 1: sides[0]}
    return numbered
