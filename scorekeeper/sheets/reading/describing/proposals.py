"""Proposes the ways in which a sheet's rows could name the sides of games, the likeliest first."""

import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from itertools import combinations

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, one_each
from scorekeeper.sheets.reading.describing.headed_sides import propose_headed, propose_repeated
from scorekeeper.sheets.reading.describing.names import Side, find_names, group_names, name_roles
from scorekeeper.sheets.reading.describing.one_side import is_roster, propose_one_side
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most, listed
from scorekeeper.sheets.reading.describing.results import Sides
from scorekeeper.sheets.reading.description import LOSING, WINNING, Role, side
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.headings import PEOPLE, place_in, read_heading
from scorekeeper.sheets.reading.kinds import TEXT
from scorekeeper.sheets.reading.sums import HIGH_SCORE, LOW_TARGET

_AT = re.compile(" (?:@|at) ")


def propose_games(draft: Draft, found: Columns) -> Iterator[Proposal]:
    names, texts = find_names(found), sorted(found.headed + found.texts)
    scores = found.likeliest_scores(2)
    if draft.description.side_marks:
        marks = [str(number + 1) for number in range(max(2, len(scores)))]
        given = dict.fromkeys(draft.having("side"), Role("side"))
        yield from Sides(draft, found, [[] for _ in marks], marks, given).propose()
        return
    yield from _in_cells(draft, found, names)
    yield from propose_repeated(draft) if not any(p.kind == TEXT for p in names) else ()
    yield from _several_meetings(draft, found, texts)
    yield from _without_scores(draft, found, texts)
    yield from _in_columns(draft, found, names)
    yield from propose_headed(draft, found, is_strict=True)
    is_own_games = len(names) == 1 and names[0].side == "opponent"
    yield from _own_games(draft, found, names) if is_own_games else ()
    # A question about a guess would hide the likelier readings.
    with suppress(Refusal) if names else nullcontext():
        yield from _in_columns(draft, found, texts) if texts != names else ()
    yield from propose_one_side(draft, found, names) if not is_own_games else ()
    yield from _own_games(draft, found, names or texts[:1]) if not is_own_games else ()
    numbers = [p for p in found.numbers if not p.field and 0 < p.largest < HIGH_SCORE][-2:]
    is_numbered = not texts and len(numbers) == len(scores) == 2
    is_standings = bool(draft.free("standing")[1:])
    if (results := scores or found.results) and (texts[2:] or is_numbered) and not is_standings:
        pairs = combinations(texts[:4] or numbers, 2)
        firsts = (next(_sides(draft, found, [[a], [b]]).propose()) for a, b in pairs)
        doubt = f"Do two of columns {listed(texts or numbers)} name the sides?"
        yield Proposal([roles for first in firsts for roles in first.choices[:1]], doubt)
    yield from propose_headed(draft, found, is_strict=False)
    if results and not (texts or found.echoes):
        cause = f"There are results in {listed(results)}, but no column names who played."
        yield Proposal([], cause)


def _sides(draft: Draft, found: Columns, sides: list[Side]) -> Sides:
    marks = [each[0].side or each[0].heading.mark * (len(each) == 1) for each in sides]
    return Sides(draft, found, sides, marks, {})


def _in_cells(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose cells that hold a whole game, both sides, or a name and its score."""
    wholes = [p for p in found.results if p.values and cells.as_whole_game(p.values[0])]
    if wholes and len({profile.side for profile in names} - {""}) < 2:
        yield Proposal([dict.fromkeys(wholes, Role("whole game"))])
    elif found.matchups and len(names) < 2:
        # With a column for each table, a row holds several games.
        is_each = len(found.results) == len(found.matchups) or not found.numbers + found.results
        given = dict.fromkeys(found.matchups[: None if is_each else 1], Role("both sides"))
        draft.is_away_first = all(map(_AT.search, found.matchups[0].values))
        yield from Sides(draft, found, [[], []], ["1", "2"], given).propose()
    texts = paced(sorted(found.headed + found.texts))
    split = {p: list(filter(None, map(cells.as_name_and_score, p.values))) for p in texts}
    split = {p: parts for p, parts in split.items() if is_most(len(parts), len(p.values))}
    # "Team 101" and "Pair 205" are numbered, and a list of them does not end like games.
    named = {name for parts in split.values() for name, _ in parts}
    nouns = {read_heading(Column(0, name)).field for name in paced(named)}
    bests = [max(int(score) for _, score in row) for row in zip(*split.values(), strict=False)]
    ends = sum(LOW_TARGET <= best <= draft.target + 1000 for best in bests)
    is_numbered = len(named) < 2 or nouns & {"team", *PEOPLE}
    if len(split) > 1 and is_most(ends, len(bests)) and not is_numbered:
        yield Proposal([one_each("name and score", split)])


def _several_meetings(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose games side by side, or one side with its opponent and its score in each round."""
    scores, games = found.results or found.likeliest_scores(2), len(names) // 2
    is_in_turn = [name.position + 1 for name in names[1:]] == [score.position for score in scores]
    if scores[1:] and is_in_turn and all(other.shares_names(names[:1]) for other in names[1:]):
        owners, scorers = [side(1)] + [side(2)] * len(scores), [side(1)] * len(scores)
    elif len(scores) == games * (1 if found.results else 2) and _are_in_twos(draft, names):
        owners = scorers = [side(1), side(2)] * games
    else:
        return
    roles = name_roles(draft, [[profile] for profile in names], owners)
    # Two columns for a "player" of one side would be partners.
    roles |= {p: Role("players", role.owner) for p, role in roles.items() if role.field == "player"}
    for score, owner in zip(scores, scorers, strict=False):
        roles[score] = Role("both scores") if score.is_result else Role("score", owner)
    yield Proposal([roles])


def _without_scores(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose players in the order of their places, or a team with its opponent in each round."""
    if found.numbers or found.results or found.marks or not names:
        return
    first, *others = names
    winners = _winners_among(found, names)
    if winners and not others and all(len(people) > 1 for people in first.names):
        yield Proposal([{first: Role("players", LOSING), winners[0]: Role("players", WINNING)}])
    places = [place_in(profile.heading) for profile in others]
    if others and places == list(range(2, len(names) + 1)):
        roles = dict.fromkeys(others, Role("players", LOSING)) | {first: Role("players", WINNING)}
        yield Proposal(
            [roles], f"Do {listed(names)} hold the players of one game, by their places?"
        )
    are_rounds = all(p.heading_keys(True) and p.shares_names([first]) for p in others)
    if others[1:] and are_rounds and first.is_unique and not first.heading_keys(True):
        yield Proposal([dict.fromkeys(others, Role("team", side(2))) | one_each("team", [first])])


def _winners_among(found: Columns, names: list[Profile]) -> list[Profile]:
    """Return the columns that name winners, rather than give the number of their side."""
    everyone = frozenset[str]().union(*(profile.all_names for profile in names))
    return [p for p in found.echoes if p.side == "winner" and p.all_names & everyone]


def _are_in_twos(draft: Draft, names: list[Profile]) -> bool:
    """Say whether sides are teams, who never meet in fours, or are parted or headed in twos."""
    if len(names) < 4 or len(names) % 2:
        return False
    gaps = [p for p in draft.profiles if not (p.column.heading or any(p.cells))]
    is_parted = {names[1] < gap for gap in gaps if names[0] < gap < names[2]} == {True}
    marks = [profile.heading.owner for profile in names]
    is_repeated = marks[2:] == marks[:-2] and marks[0] != marks[1] and names[0].side != ""
    return is_parted or is_repeated or all(p.field == "team" and not p.side for p in names)


def _in_columns(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose that these columns name every side."""
    scores, winners = found.likeliest_scores(2), _winners_among(found, names)
    has_result = scores or found.results or found.marks or found.echoes
    if len(names) < 2 or not (has_result or _could_be_fixtures(draft, names)):
        return
    if len(names) > 3 and winners and not (scores or any(profile.side for profile in names)):
        # Whoever is not among the winners lost, wherever they are written.
        roles = dict.fromkeys(names, Role("player", LOSING))
        roles[winners[0]] = Role("players", WINNING)
        yield Proposal([roles | dict.fromkeys(found.results[:1], Role("both scores"))])
    if 1 < len(sides := group_names(draft, found, names)) <= MAX_SIDES:
        yield from _sides(draft, found, sides).propose()


def _could_be_fixtures(draft: Draft, names: list[Profile]) -> bool:
    """Say whether rows of names without scores are fixtures, rather than a roster."""
    if draft.options.rows or sum(p.field == "team" or bool(p.side) for p in names) > 1:
        return True
    everyone = frozenset[str]().union(*(profile.all_names for profile in names))
    is_shared = len(everyone) < sum(len(profile.all_names) for profile in names)
    is_repeated = 4 * len(everyone) < 3 * sum(len(own) for p in names for own in p.names)
    is_labelled = bool(draft.having("date", "week", "round", "table"))
    return sum((is_shared and is_repeated, is_labelled, not any(p.field for p in names))) > 1


def _own_games(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose a team's record or a player's diary: whole games, in which one side has no name."""
    is_ours = all(profile.field and profile.side != "opponent" for profile in names)
    has_both = any(p.is_against for p in found.numbers) or any(p.field == "partner" for p in names)
    if is_ours and names and found.numbers and is_roster(draft, found, names):
        return
    if 0 < len(names) < 3 and (has_both or not is_ours) and (is_ours or len(names) == 1):
        sides = [names, []] if is_ours else [[], names]
        for choices, doubt in Sides(draft, found, sides, ["", "opponent"], {}).propose():
            unknown = f"Does column {names[0].column} name the opponents?" * (not names[0].field)
            yield Proposal(choices, unknown or doubt)
    elif names and found.results and not found.numbers:
        yield Proposal([], "A row has both scores of a game, but names only one side.")
