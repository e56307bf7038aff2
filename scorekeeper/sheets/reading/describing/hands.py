"""Gives roles to the columns of a sheet of bids and tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SEATS, VARIANTS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading.cells import as_bid, as_number, as_play, partners_in, players_in
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.one_side import own_name_roles
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most
from scorekeeper.sheets.reading.describing.scores import link
from scorekeeper.sheets.reading.description import PLAY_FIELDS, seat, side
from scorekeeper.sheets.reading.errors import unreadable
from scorekeeper.sheets.reading.headings import (
    COMPASS,
    NAMES,
    SCORES,
    Heading,
    read_heading,
    shared_text,
    side_rank,
)
from scorekeeper.sheets.reading.kinds import NUMBER, PLAY, TEXT
from scorekeeper.sheets.reading.options import ADJACENT, HANDS, PLAYERS, SIDES, TEAMS
from scorekeeper.sheets.reading.sums import MAX_HAND_TRICKS

EXAMPLE = "hand,side 1 bid,side 1 tricks,side 2 bid,side 2 tricks"
_FIGURES = (*PLAY_FIELDS, "bags", *SCORES)
# The tricks in a hand, by how many take them.
_HAND_SIZES = {2: (13, 17), 3: (13, 17, 18), 4: (13,), 5: (10,), 6: (8, 17, 18)}


@dataclass(eq=False)
class Bidder:
    """A seat or a side, and its columns by field. Its name is in a heading, or under "name"."""

    first: Heading
    columns: dict[str, Profile] = field(default_factory=dict)

    @property
    def plays(self) -> bool:
        return any(field in self.columns for field in PLAY_FIELDS)

    @property
    def is_team(self) -> bool:
        return "name" in self.columns and self.columns["name"].field == "team"


def assign_hands(draft: Draft) -> bool:
    """Give the columns their roles and return True, if the sheet has bids and tricks."""
    if draft.options.rows not in (None, HANDS, SIDES, PLAYERS):
        return False
    _head_plays(draft)
    if not (draft.free("bid") and draft.free("tricks")):
        _head_by_sums(draft)
    bids, tricks = draft.free("bid", *PLAY_FIELDS[2:]), draft.free("tricks", *PLAY_FIELDS[2:])
    is_tally = any(p.figures and min(p.figures) > MAX_HAND_TRICKS for p in bids + tricks)
    points = [p for p in draft.free() if p.kind == NUMBER and p.largest > 2 * MAX_HAND_TRICKS]
    has_scores = draft.free(*SCORES)[1:] or points[1:] or any(p.has_high_scores for p in points)
    signed = [p for p in draft.free() if p.largest < MAX_HAND_TRICKS and "+" in "".join(p.values)]
    if bids and signed and not (tricks or has_scores):
        cause = f"Column {signed[0].column} has the tricks over or under the bid."
        raise unreadable(f"{cause} Write the tricks that were taken.", draft.header_number)
    if not bids or is_tally or (not tricks and (has_scores or len(bids) < 2)):
        return False
    if len(bids) == 1 and len(tricks) == 1:
        return _assign_one_bidder(draft, bids[0], tricks[0])
    for profile in draft.free(""):
        if profile.kind == NUMBER and partners_in(profile.column.heading)[1:]:
            profile.heading = read_heading(profile.column, f"{profile.column.heading} score")
    _assign_bidders(draft, _bidders(draft))
    return True


def _head_plays(draft: Draft) -> None:
    """Treat columns of cells such as "4/5" as headed "bid and tricks", or the other way round."""
    plays = [p for p in draft.free() if p.kind == PLAY and p.field not in SCORES]
    if len(plays) < 2 or len({profile.column.heading for profile in plays}) < len(plays):
        return

    def full_hands(part: int) -> int:
        rows = zip(*(profile.cells for profile in plays), strict=True)
        taken = (
            [as_number((as_play(cell) or ("", ""))[part]) or 0 for cell in row] for row in rows
        )
        return sum(sum(row) in _HAND_SIZES.get(len(plays), ()) for row in taken)

    figure = PLAY_FIELDS[3 if full_hands(0) > full_hands(1) else 2]
    for profile in plays:
        who = profile.heading.who if profile.field else _own_name([profile])
        _head(profile, who, figure)


def _head(profile: Profile, who: str, figure: str) -> None:
    heading = read_heading(profile.column, f"{who} bid")
    profile.heading = replace(heading, field=figure, group=profile.heading.group)


def _head_by_sums(draft: Draft) -> None:
    """Find the tricks by their adding up to a whole hand, and the bids by their lying beside."""
    small = [profile for profile in draft.free("", "bid", "tricks") if _holds_bids(profile)]
    found = []
    for bids, tricks in _arrangements(small[: 4 * MAX_SEATS]):
        pause()
        rows = [row for row in zip(*(p.numbers for p in tricks), strict=True) if None not in row]
        full = sum(sum(filter(None, row)) in _HAND_SIZES[len(tricks)] for row in rows)
        if is_most(full, len(rows)) and is_most(len(rows), len(draft.rows), 0.5):
            is_linked = bool(link(bids, tricks))
            is_in_order = bids[0].position < tricks[0].position
            # In one row, two columns can add up to 13 by chance.
            if not (is_linked or full > 1 or len(tricks) > 3):
                continue
            found.append(((is_linked, len(tricks), full, is_in_order), bids, tricks))
    if found:
        _, bids, tricks = max(found, key=lambda each: each[0])
        order = link(bids, tricks) or range(len(bids))
        pairs = [(bid, tricks[at]) for bid, at in zip(bids, order, strict=True)]
        names = [_own_name(pair) for pair in pairs]
        for number, (pair, who) in enumerate(zip(pairs, names, strict=True), 1):
            for profile, figure in zip(pair, ("bid", "tricks"), strict=True):
                _head(profile, who if len(set(names)) == len(names) else str(number), figure)


def _holds_bids(profile: Profile) -> bool:
    bids = [as_bid(cell) for cell in paced(profile.values)]
    return is_most(sum(0 <= (bid[1] or 0) <= MAX_HAND_TRICKS for bid in bids if bid), len(bids))


def _arrangements(small: list[Profile]) -> Iterator[tuple[list[Profile], list[Profile]]]:
    """Yield ways to take bids and tricks from the columns: by a heading's word, or in turn."""
    words = dict.fromkeys(word for profile in small for word in profile.words[:10])
    groups = [[profile for profile in small if word in profile.words] for word in words]
    for size in _HAND_SIZES:
        alike = [group for group in groups if len(group) == size]
        yield from ((a, b) for a in alike for b in alike if set(a).isdisjoint(b))
        for step, gap in ((1, size), (2, 1), (3, 1)):
            for start in range(len(small)):
                first, second = small[start::step][:size], small[start + gap :: step][:size]
                if len(second) == size and len(small) <= 3 * size + 1:
                    yield from ((first, second), (second, first))


def _own_name(profiles: Sequence[Profile]) -> str:
    """Return whose the columns are: "Ada", of "Ada bid", or of "Ada apuesta" and "Ada bazas"."""
    if profiles[0].field:
        who = profiles[0].heading.who  # of "Us (made/bid)", which has lost its last word
        return who if who.count("(") == who.count(")") else who.partition("(")[0].strip()
    texts = [unescape_cell(profile.column.heading) for profile in profiles]
    return shared_text(texts) if len(texts) > 1 else texts[0]


def _assign_one_bidder(draft: Draft, bid: Profile, tricks: Profile) -> bool:
    """Give roles to a sheet with a row for each player or side of each hand, if it is one."""
    names = [profile for profile in draft.free(*NAMES) if not profile.side]
    names = names or [profile for profile in draft.free("") if profile.kind == TEXT][:1]
    if not names or len(draft.free(*SCORES)) > 2:
        return False
    draft.give_all(own_name_roles(draft, names))
    draft.give(bid, "bid", side(1))
    draft.give(tricks, "tricks", side(1))
    for profile in draft.free(*SCORES, "bags"):
        draft.skip(profile, "worked out from the bids and tricks")
    return True


def _bidders(draft: Draft) -> list[Bidder]:
    """Group the columns: those that say whose they are together, and plain ones by their turn."""
    bidders: dict[object, Bidder] = {}
    turns: dict[str, int] = {}
    for profile in draft.free(*NAMES, *_FIGURES):
        heading = profile.heading
        is_name = heading.field in NAMES
        is_score = profile.largest > 30 and 2 * len(set(profile.figures)) > len(profile.cells)
        kind = "score" if is_name and is_score else "name" if is_name else heading.field
        turns[kind] = turns.get(kind, 0) + (not any(heading.owner))
        key = heading.owner if any(heading.owner) else turns[kind]
        if heading.side == "winner":
            continue
        bidder = bidders.setdefault(key, Bidder(heading))
        if kind in bidder.columns and kind in PLAY_FIELDS:
            both = series((bidder.columns[kind].column, heading.column))
            raise draft.misfit(f"Columns {both} have the same meaning.", EXAMPLE)
        bidder.columns.setdefault(kind, profile)
    return _with_names(list(bidders.values()))


def _with_names(bidders: list[Bidder]) -> list[Bidder]:
    """Join "Player 1" or "Team 1" to the plain "Bid" or the "Bid 1" that goes with it."""
    named = [b for b in bidders if set(b.columns) == {"name"} and b.first.field != "bare"]
    nameless = [b for b in bidders if b.plays and not b.first.who.strip("123456 ")]
    if named and len(named) == len(nameless) and not any("name" in b.columns for b in nameless):
        if all(bidder.first.mark for bidder in nameless):
            for group in (named, nameless):
                group.sort(key=lambda b: (side_rank(b.first.side), b.first.slot))
        for bidder, figures in zip(named, nameless, strict=True):
            bidder.columns |= figures.columns
        return [bidder for bidder in bidders if bidder not in nameless]
    return bidders


def _assign_bidders(draft: Draft, bidders: list[Bidder]) -> None:
    sides = [bidder for bidder in bidders if _is_side(draft, bidder, bidders)]
    seats = [bidder for bidder in bidders if bidder not in sides and bidder.plays]
    if not seats:
        seats = [b for b in bidders if b not in sides and b.first.slot and "name" in b.columns]
        sides = [bidder for bidder in sides if bidder.plays]
    if not 2 <= len(seats) <= MAX_SEATS and (seats or len(sides) not in (2, 3)):
        found = sum(bidder.plays for bidder in bidders)
        cause = f"Bids and tricks must be for 2 to {MAX_SEATS} players or sides, not {found}."
        raise draft.misfit(cause, EXAMPLE)
    is_parted = _is_parted(seats, sides) and not draft.options.partners
    seats = _clockwise(draft, seats, sides, is_parted)
    if len(seats) == 2 and not draft.options.sides and not any(s.first.slot for s in seats):
        warning = "The two bidders were read as two people playing alone, not as two teams."
        draft.warnings.add("sides_read_as_players", warning, parameter="sides")
    plain = [b for b in bidders if b not in seats and b not in sides and not any(b.first.owner)]
    if not is_parted:
        sides = _in_side_order(sides or plain * (len(plain) > 1), seats)
    for owner_of, group in ((seat, seats), (side, sides)):
        for number, bidder in enumerate(group, 1):
            name = "player" if owner_of is seat else "team"
            for figure, profile in bidder.columns.items():
                draft.give(profile, name if figure == "name" else figure, owner_of(number))


def _is_side(draft: Draft, bidder: Bidder, bidders: list[Bidder]) -> bool:
    first, asked = bidder.first, draft.options.sides
    if first.side:
        # One "Guest" among Ada, Ben and Cy is a person.
        return not first.slot and sum(bool(other.first.side) for other in bidders) > 1
    if asked == PLAYERS or (first.slot and first.named):
        return False
    only_two = asked == TEAMS and sum(other.plays for other in bidders) == 2
    is_group = any(name_key(first.who) == name_key(b.first.group) for b in bidders if b.plays)
    is_group &= bool(first.who) and not bidder.plays
    return only_two or is_group or bidder.is_team or len(partners_in(first.who)) == 2


def _is_parted(seats: list[Bidder], sides: list[Bidder]) -> bool:
    """Say whether each side's own columns stand beside those of its players, who are unmarked."""
    if len(sides) < 2 or len(seats) <= len(sides) or any(seat.first.mark for seat in seats):
        return False
    places, size = [seat.first.column.position for seat in seats], len(seats) // len(sides)
    before = [sum(at < bidder.first.column.position for at in places) for bidder in sides]
    return before in ([size * (n + after) for n in range(len(sides))] for after in (0, 1))


def _clockwise(
    draft: Draft, seats: list[Bidder], sides: list[Bidder], is_parted: bool
) -> list[Bidder]:
    """Put the seats in their order at the table, where partners do not sit together."""
    if all(bidder.first.side for bidder in seats):
        return sorted(seats, key=lambda bidder: (bidder.first.slot, side_rank(bidder.first.side)))
    if all(bidder.first.slot for bidder in seats):
        seats = sorted(seats, key=lambda bidder: bidder.first.slot)
    is_seated = all(
        s.first.slot and (s.first.named or s.first.who.lower() in COMPASS) for s in seats
    )
    fitting = [variant for variant in VARIANTS.values() if variant.people == len(seats)]
    variant = VARIANTS.get(draft.options.variant or "") or next(iter(fitting), None)
    if is_seated or not (variant and variant.has_partners and variant.people == len(seats)):
        return seats
    size = len(variant.sides[0])
    spans = dict.fromkeys(bidder.first.group for bidder in seats)
    lineups = [set(map(name_key, players_in(bidder.first.who))) for bidder in sides]
    for groups in (
        [[b for b in seats if b.first.group == span] for span in spans],
        [[b for b in seats if name_key(b.first.who) in lineup] for lineup in lineups],
    ):
        groups = [group for group in groups if len(group) == size]
        rest = [bidder for bidder in seats if not any(bidder in group for group in groups)]
        if groups and len(rest) in (0, size):
            groups = sorted(groups + [rest] * bool(rest), key=lambda g: seats.index(g[0]))
            return [bidder for turn in zip(*groups, strict=True) for bidder in turn]
    if draft.options.partners == ADJACENT or is_parted:
        return [bidder for turn in range(size) for bidder in seats[turn::size]]
    if draft.options.partners is None:
        first, other = (quoted(seats[at].first.column.heading) for at in variant.sides[0][:2])
        warning = (
            f"Players were read in the order of their seats, so {first} and {other} are "
            "partners. If partners are side by side, import with partners=adjacent."
        )
        draft.warnings.add("partners_assumed", warning, parameter="partners")
    return seats


def _in_side_order(sides: list[Bidder], seats: list[Bidder]) -> list[Bidder]:
    """Order the sides. One that is named after its players is theirs."""
    names = [name_key(bidder.first.who) for bidder in seats]

    def place(bidder: Bidder) -> int:
        first = name_key(partners_in(bidder.first.who)[0])
        if first and first in names and not bidder.first.side:
            return names.index(first) % len(sides)
        return side_rank(bidder.first.side)

    return sorted(sides, key=place)


def name_bidders(draft: Draft) -> None:
    """Take the names of seats and sides from their headings, where no column holds them."""
    description = draft.description
    seats = description.owners("seat")
    for owner in (*seats, *description.owners("side")) if description.rows == HANDS else ():
        if not description.columns("team", "player", "players", owner=owner):
            own = draft.having(*PLAY_FIELDS, owner=owner) or draft.having(*_FIGURES, owner=owner)
            if own and (owner in seats or not seats or own[0].heading.named):
                description.names[owner] = _own_name(own)
