"""Gives roles to sheets whose headings name the sides: a column for each player, or a grid."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    is_most,
    listed,
    one_each,
)
from scorekeeper.sheets.reading.describing.headings import PEOPLE, SCORES, Heading
from scorekeeper.sheets.reading.describing.scores import (
    holds_results,
    share_a_word,
    worked_out_from,
)
from scorekeeper.sheets.reading.description import side
from scorekeeper.sheets.reading.errors import unreadable
from scorekeeper.sheets.reading.kinds import (
    DATE,
    EMPTY,
    HIGH_SCORE,
    MAX_TALLY,
    NUMBER,
    OUTCOME,
    TEXT,
    kind_of,
)
from scorekeeper.sheets.reading.options import GRID, PLAYERS


def name_in(heading: Heading) -> str:
    """Return the name in a heading such as "Ada" or "Ada's score"."""
    who = heading.who if heading.field in SCORES else ""
    return who or unescape_cell(heading.column.heading)


def assign_headed_scores(draft: Draft, scores: list[Profile], echoes: list[Profile]) -> bool:
    """Give each column of scores a side of its own, if there are two or more."""
    if len(scores) == 1 and holds_results(scores[0]):
        return False
    if not any(profile.field for profile in scores):
        wordings = {tuple(w for w in p.words if len(w) > 1 or not w.isascii()) for p in scores}
        has_others = any(profile.is_dense for profile in draft.free("") if profile not in scores)
        if len(scores) > 1 and len(wordings) == 1 and wordings != {()} and has_others:
            return False  # "Pisteet A, Pisteet B" are the scores of sides named elsewhere
        scores = _with_low_scores(draft, scores)
    if len(scores) > 2 and (len(scores[-1].figures) > 1 or scores[-1].field):
        *others, last = scores
        reason = worked_out_from(last, others)
        is_partner = any(last.numbers == other.numbers for other in others) or len(others) > 2
        if reason and not (is_partner and "score" in reason.split()):
            draft.skip(last, reason)
            scores = scores[:-1]
    names = [name_key(name_in(profile.heading)) for profile in scores]
    is_named = all(name and kind_of(name) not in (NUMBER, DATE) for name in names)
    if len(scores) < 2 or not is_named or len(set(names)) < len(names):
        return False
    _check_no_stake(draft, scores)
    _check_no_players_marked(draft, scores, names)
    draft.give_all(one_each("score", scores))
    for profile in echoes:
        if profile.side == "winner":
            draft.give(profile, "winner")
    return True


def _check_no_players_marked(draft: Draft, scores: list[Profile], names: list[str]) -> None:
    """Refuse to name the sides by headings such as "Red", where columns put players on them."""
    is_by_outcome = {profile.side for profile in scores} == {"winner", "loser"}
    filled = [p for p in draft.having("unused") if not p.field and p not in scores and any(p.cells)]
    marks = {*names, "", *(cells.YES if is_by_outcome else ())}
    marked = [profile for profile in filled if set(map(name_key, profile.cells)) <= marks]
    if len(marked) > 2:
        cause = (
            f"Columns {listed(marked)} seem to say who was on each side. Mark every player "
            'with 1 or 2 beside "Score 1" and "Score 2", or with W or L.'
        )
        raise unreadable(cause, draft.header_number)


def _check_no_stake(draft: Draft, scores: list[Profile]) -> None:
    """Ask about a column of the same few round numbers, such as a stake or a target."""
    even = [p for p in scores if all(n and n % 50 == 0 for n in p.figures) and not p.is_unique]
    rest = [profile for profile in scores if profile not in even]
    if len(even) == 1 < len(rest) and not _has_partners(even[0], scores):
        choices = [one_each("score", c) for c in (rest, scores)]
        doubt = f"Column {even[0].column} repeats round numbers; is it somebody's score?"
        if len(even[0].figures) > 2:
            raise draft.ask_for_columns(doubt, choices)


def _with_low_scores(draft: Draft, high: list[Profile]) -> list[Profile]:
    """Add the players who never scored high: by ill luck, or because each row is one hand."""
    low = [p for p in draft.free("", "bare", *PEOPLE) if p.kind == NUMBER and p not in high]
    if not high and all(p.largest <= MAX_TALLY for p in low):
        return [profile for profile in draft.free("") if profile.kind == OUTCOME]
    _check_one_column_each(draft, high)
    # "Ada voitot" and "Ben voitot" are tallies of those who head "Ada pisteet" and "Ben pisteet".
    linked = [p for p in low[:40] if any(share_a_word(p, other) for other in high[:40])]
    tallies = [p for p in linked if any(q is not p and share_a_word(p, q) for q in linked)]
    low = [p for p in low if p.largest < HIGH_SCORE and p not in tallies]
    players = sorted([*high, *(p for p in low if _has_partners(p, [*high, *low]))])
    for group in (high, players) if len(high) > 1 else ():
        rows = range(len(draft.rows))
        if are_shared([[p.cells[at] for p in group if p.numbers[at] is not None] for at in rows]):
            return players  # whoever has no partner is no player
    steady = [p for p in low if len(p.figures) > 2 and min(p.figures) >= 0]
    sides = sorted(high + [p for p in low if p not in steady])
    doubtful = [profile for profile in steady if profile.largest > MAX_TALLY]
    every = sorted(sides + doubtful)
    is_by_hand = draft.having("hand") or all(p.largest < 2.5 * HIGH_SCORE for p in high)
    if doubtful and len(sides) > 1 and not is_by_hand:
        choices = [one_each("score", c) for c in (sides, every)]
        doubt = f"Column {doubtful[0].column} never reaches {HIGH_SCORE}; is it somebody's score?"
        raise draft.ask_for_columns(doubt, choices)
    # Someone who has yet to play has a column too.
    empty = [p for p in draft.free("") if p.kind == EMPTY and p.column.heading and len(every) > 1]
    for profile in empty:
        draft.skip(profile, "empty")
    return every


def _check_one_column_each(draft: Draft, high: list[Profile]) -> None:
    """Ask about four columns such as "Ada peli, Ben peli, Ada kausi, Ben kausi"."""
    words = dict.fromkeys(word for profile in high for word in profile.words[:4])
    groups = [[profile for profile in high if word in profile.words] for word in words]
    if len(high) == 4 == len(groups) and all(len(group) == 2 for group in groups):
        groups.sort(key=lambda group: max(profile.largest for profile in group))
        choices = [one_each("score", g) for g in [*groups, high]]
        doubt = f"Which of columns {listed(high)} are the scores of a game?"
        raise draft.ask_for_columns(doubt, choices)


def _has_partners(profile: Profile, scores: list[Profile]) -> bool:
    others = [other for other in scores if other is not profile]
    figures = ((at, number) for at, number in enumerate(profile.numbers) if number is not None)
    return all(any(other.numbers[at] == number for other in others) for at, number in figures)


def name_headed_sides(draft: Draft) -> None:
    """Name the sides that have a score and no column of names, and find whether they pair up."""
    description = draft.description
    if description.columns("both sides"):
        return
    for owner in description.owners("side"):
        if not description.columns("team", "players", "player", "name and score", owner=owner):
            scores = draft.having("score", "total", owner=owner)
            is_named = scores and (scores[0].heading.who or not scores[0].field)
            description.names[owner] = (name_in(scores[0].heading) if is_named else "") or (
                "Us" if owner == side(1) else "Them" if owner == side(2) else owner.capitalize()
            )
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


def are_shared(games: Sequence[Sequence[str]]) -> bool:
    """Say whether, in most games, each score is written twice: once for each partner."""
    counts = [Counter(game) for game in games]
    shared = sum(all(n > 1 for score, n in count.items() if score != "0") for count in counts)
    return is_most(shared, len(games), 0.5)


def assign_grid(draft: Draft) -> bool:
    """Recognise a table of each side against each other, whose names head rows and columns."""
    is_dated = any(profile.kind == DATE and profile.is_dense for profile in draft.profiles)
    if draft.options.rows not in (None, GRID) or (is_dated and not draft.options.rows):
        return False
    rows = draft.grid.first_rows(len(draft.profiles), draft.description.header.number + 1)
    for names in (
        profile for profile in draft.profiles[:3] + draft.profiles[-1:] if profile.kind == TEXT
    ):
        keys = [name_key(cell) for cell in names.cells]
        right = draft.profiles[names.position + 1 :]
        # Unlike the sample, these take in the sides that have not played yet.
        listed = {name_key(row(names.column)) for row in rows} - {""}
        columns = [
            p for p in draft.profiles if p is not names and name_key(p.column.heading) in listed
        ]
        if not (len(columns) > 1 and is_most(len(columns), len(keys), 0.6) and names.is_unique):
            # Under numbers or short names, it is a square with nothing on its diagonal.
            columns = right[: len(keys)]
            is_square = len(columns) == len(keys) > 2 and all(
                cells.is_no_score(profile.cells[at]) and not profile.field
                for at, profile in enumerate(columns)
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
    scores = [profile for profile in profiles if profile.has_high_scores]
    rows = [[p.cells[at] for p in scores if p.numbers[at]] for at in range(len(keys))]
    is_diagonal_empty = not any(cells.as_number(cell) or cells.as_result(cell) for cell in own)
    is_shared = are_shared([row for row in rows if len(row) > 3])
    return is_diagonal_empty and not is_shared and all(p.kind != TEXT for p in columns)
