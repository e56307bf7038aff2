"""Proposes readings of a sheet whose headings name who played: a column for each, or a grid."""

from collections import Counter
from collections.abc import Iterator
from math import gcd

from scorekeeper.common.pacing import paced
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.columns import BY_OUTCOME, MAX_COMPARED, Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, one_each
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most, listed
from scorekeeper.sheets.reading.describing.scores import are_shared, worked_out_from
from scorekeeper.sheets.reading.description import LOSING, NAME_FIELDS, WINNING, Role, seat, side
from scorekeeper.sheets.reading.headings import NAMES, PEOPLE, name_in, side_rank
from scorekeeper.sheets.reading.kinds import DATE, EMPTY, NUMBER, OUTCOME, RESULT, TEXT, kind_of
from scorekeeper.sheets.reading.options import GAMES, GRID, PLAYERS, SIDES
from scorekeeper.sheets.reading.readers.side_scores import side_marked
from scorekeeper.sheets.reading.sums import HIGH_SCORE, MAX_TALLY

_SHARE = 0.6  # of the marks that must fit; the others are then refused as slips


def propose_headed(draft: Draft, found: Columns, is_strict: bool) -> Iterator[Proposal]:
    """Propose that each column of scores, or of marks, is that of the side in its heading."""
    is_named = any(p.side not in BY_OUTCOME and p.words != ["host"] for p in found.headed)
    if is_named or draft.options.rows in (SIDES, PLAYERS):
        return
    scores = found.likeliest_scores(2)
    # Someone who has never won has no mark.
    marks = [p for p in draft.free("") if p in found.marks or (p.words and not any(p.cells))]
    if is_strict and found.marks and _could_be_names(marks) and not _could_be_names(scores):
        is_plain = all(profile.kind == OUTCOME for profile in found.marks)
        roles = one_each("score" if is_plain and not scores else "won or lost", marks)
        roles |= {p: Role("score", WINNING if p.side == "winner" else LOSING) for p in scores}
        roles |= dict.fromkeys(found.results[:1], Role("both scores"))
        yield Proposal([roles], f"Do the marks in {listed(marks)} say who won?" * (not is_plain))
    groups = [group for group in _groups(draft, scores) if _could_be_names(group, is_strict)]
    winner = {p: Role("winner") for p in found.echoes if p.side == "winner"}
    odd = [p for group in groups[1:] for p in group if p not in groups[0]]
    doubt = f"Are the numbers in {listed(odd)} somebody's scores?" if odd else ""
    yield Proposal([one_each("score", group) | winner for group in groups], doubt)
    for group in groups[:1]:
        if all(p.largest <= MAX_TALLY or min(p.figures) < 0 for p in group):  # places, or money
            yield Proposal([one_each("won or lost", group)])


def propose_repeated(draft: Draft) -> Iterator[Proposal]:
    """Propose games or pads side by side, if the same sides head their scores again and again."""
    scores = [p for p in draft.free() if p.kind == NUMBER and p.column.heading]
    headings = [name_key(profile.column.heading) for profile in scores]
    size = len(set(headings))
    is_repeated = 1 < size < len(scores) and headings[size:] == headings[:-size]
    is_scored = is_repeated and all(p.largest > MAX_TALLY for p in scores)
    if is_scored and not len(scores) % size and _could_be_names(scores[:size]):
        yield Proposal([{p: Role("score", side(at % size + 1)) for at, p in enumerate(scores)}])


def _could_be_names(scores: list[Profile], is_strict: bool = True) -> bool:
    """Say whether these headings could name sides. Strictly, "Pisteet A, Pisteet B" could not."""
    names = {name_key(name_in(p.heading)) for p in scores if p.side not in BY_OUTCOME}
    names = {name for name in names if name and kind_of(name) not in (NUMBER, DATE)}
    unknown = [p for p in scores if not (p.field in NAMES or p.side or p.heading.named)]
    wordings = {tuple(w for w in p.heading_keys(False) if w not in "abc") for p in unknown}
    is_series = is_strict and unknown == scores and len(wordings) == 1 and any(wordings)
    return 1 < len(names) == len(scores) and not (is_series or any(p.field for p in unknown))


def _groups(draft: Draft, scores: list[Profile]) -> list[list[Profile]]:
    """Return the sets of columns that could be the sides, the likeliest first."""
    if scores[1:] and all(profile.field for profile in scores):
        return [scores]
    numbers = [p for p in draft.free("", *NAMES) if p.kind == NUMBER and p.figures][:MAX_COMPARED]
    if not scores:  # a pad's first hands, or counts of games
        return [numbers]
    *others, last = scores
    reason = worked_out_from(last, others) if others[1:] and last.figures[1:] else ""
    is_partner = "score" in reason.split() and _has_partners(last, scores)  # as the highest is
    scores = others if reason and not is_partner else scores
    # Some never scored high: by ill luck, or because each row is one hand.
    low = [p for p in numbers if p not in scores and p.largest < HIGH_SCORE]
    low = [p for p in low if not (p.has_twin(scores) and p.has_twin(low))]  # not their tallies
    partnered = sorted(p for p in scores + low if p in scores or _has_partners(p, scores + low))
    for group in (scores, partnered) if scores[1:] else ():
        rows = range(len(draft.rows))
        if are_shared([[p.cells[at] for p in group if p.numbers[at] is not None] for at in rows]):
            return [partnered]  # whoever has no partner is no player
    steady = [p for p in low if p.figures[2:] and min(p.figures) >= 0]
    every = sorted(scores + [p for p in low if p not in steady or p.largest > MAX_TALLY])
    # The same few round numbers may be a stake, and those far past the target a season's totals.
    odd = [p for p in scores if p.figures[2:] and not p.is_unique and gcd(*p.figures) % 50 == 0]
    odd += [profile for profile in scores if min(profile.figures, default=0) > 3 * draft.target]
    sure = [profile for profile in every if profile not in steady + odd]
    is_by_hand = draft.having("hand") or all(p.largest < 2.5 * HIGH_SCORE for p in scores)
    return [every] if sure == every or len(sure) < 2 or is_by_hand else [sure, every]


def _has_partners(profile: Profile, scores: list[Profile]) -> bool:
    others = [other for other in scores if other is not profile]
    figures = ((at, number) for at, number in enumerate(profile.numbers) if number is not None)
    return all(any(other.numbers[at] == number for other in others) for at, number in figures)


def name_headed_sides(draft: Draft) -> None:
    """Name the sides that have no column of names, and find whether they pair up."""
    description = draft.description
    for owner in () if description.columns("both sides") else description.owners("side"):
        if not description.columns(*NAME_FIELDS, "name and score", owner=owner):
            own = draft.having("score", "total", "won or lost", owner=owner)[:1]
            is_named = own and (own[0].heading.who or not own[0].field)
            is_named = is_named and own[0].heading.who.lower() not in ("against", "allowed")
            # Beside named opponents, "Omat" may only mean our own points.
            is_named = is_named and (not draft.names or any(p.side for p in draft.having("score")))
            unnamed = {side(1): "Us", side(2): "Them"}.get(owner, owner.capitalize())
            description.names[owner] = (name_in(own[0].heading) if is_named else "") or unnamed
    names = list(description.names.values())
    if len(names) < 2 or description.rows == GRID:
        return
    warning = f"{series(map(quoted, names[:12]))} were read as the names of those who played."
    draft.warnings.add("names_in_header", warning, parameter="sides")
    are_people = len(names) > 2 or all(len(cells.partners_in(name)) == 2 for name in names)
    asked = draft.options.sides
    description.names_are_players = asked == PLAYERS if asked else are_people
    rows = zip(*(profile.cells for profile in draft.having("score")), strict=True)
    scored = [[cell for cell in row if not cells.is_no_score(cell)] for row in rows]
    variant = VARIANTS.get(draft.options.variant or "")
    description.shares_scores = description.names_are_players and (
        variant.has_partners if variant else are_shared([row for row in scored if len(row) > 3])
    )


def assign_side_marks(draft: Draft) -> None:
    """Find columns that say each player's side. Each is headed by a name, or follows one."""
    scores = [p for p in draft.free() if p.has_high_scores]
    columns = [p.column for p in sorted(scores, key=lambda p: side_rank(p.heading.mark))]
    free = paced(draft.free("", "team"))
    sides = {p: [side_marked(cell, columns[:3]) for cell in p.cells] for p in free}
    marks = [p for p, own in sides.items() if is_most(sum(map(bool, own)), len(p.values), 0.5)]
    games = [Counter(filter(None, row)) for row in zip(*(sides[p] for p in marks), strict=True)]
    even = sum(len(game) > 1 and set(game.values()) in ({2}, {3}) for game in games)
    others = [profile for profile in draft.free() if profile not in marks]
    names = [p for p in others if p.field in NAMES and p.kind == TEXT and p.side != "winner"]
    is_beside = [p.position + 1 for p in names if p.field in PEOPLE] == [p.position for p in marks]
    results = len(scores) + 2 * sum(profile.kind == RESULT for profile in others)
    has_winner = any(p.side == "winner" for p in others) and OUTCOME not in (p.kind for p in marks)
    has_result = 1 < results < len(marks) or (has_winner and not results)
    is_marked = len(marks) > 3 and is_most(even, sum(map(bool, games)), _SHARE) and has_result
    if is_marked and (is_beside or not names) and draft.options.rows in (None, GAMES):
        draft.give_all(dict.fromkeys(marks, Role("side")))
        draft.give_all({profile: Role("player", seat(n)) for n, profile in enumerate(names, 1)})


def assign_grid(draft: Draft) -> bool:
    """Recognise a table of each side against each other, whose names head rows and columns."""
    is_dated = any(profile.kind == DATE and profile.is_dense for profile in draft.profiles)
    if draft.options.rows not in (None, GRID) or (is_dated and not draft.options.rows):
        return False
    rows = draft.grid.first_rows(len(draft.profiles), draft.description.header.number + 1)
    for names in (p for p in draft.profiles[:3] + draft.profiles[-1:] if p.kind == TEXT):
        # Unlike the sample, these take in the sides that have not played yet.
        sides, size = {name_key(row(names.column)) for row in rows} - {""}, len(names.cells)
        others = (profile for profile in draft.profiles if profile is not names)
        columns = [profile for profile in others if name_key(profile.column.heading) in sides]
        if not (len(columns) > 1 and is_most(len(columns), size, 0.6) and names.is_unique):
            # Under numbers or short names, it is a square with nothing on its diagonal.
            columns = draft.profiles[names.position + 1 :][:size]
            is_square = len(columns) == size > 2 and all(
                kind_of(p.cells[at]) == EMPTY and not p.field for at, p in enumerate(columns)
            )
            if not (is_square or draft.options.rows):
                continue
        if columns and (draft.options.rows or _is_grid(names, columns, draft.profiles)):
            is_people = names.field in PEOPLE or draft.options.sides == PLAYERS
            draft.give(names, "players" if is_people else "team")
            draft.give_all(one_each("score", columns))
            return True
    return False


def _is_grid(names: Profile, columns: list[Profile], profiles: list[Profile]) -> bool:
    """Tell a grid from games beside a column of who won, dealt or sat out."""
    keys = [name_key(cell) for cell in names.cells]
    own = [p.cells[keys.index(k)] for p in columns if (k := name_key(p.column.heading)) in keys]
    is_diagonal_empty = not any(cells.as_number(cell) or cells.as_result(cell) for cell in own)
    rows = ([p.cells[at] for p in profiles if p.numbers[at]] for at in range(len(keys)))
    is_shared = are_shared([row for row in rows if len(row) > 3])
    names_winners = all(
        name_key(cell) in ("", "-", "x", key, name_key(profile.column.heading))
        for profile in columns
        if profile.kind == TEXT
        for cell, key in zip(profile.cells, keys, strict=True)
    )
    return is_diagonal_empty and not is_shared and names_winners
