"""Finds which columns of names make up each side, and whether they name teams or players."""

from collections import Counter
from itertools import combinations

from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import partners_in, players_in
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Roles
from scorekeeper.sheets.reading.describing.profiles import Profile
from scorekeeper.sheets.reading.describing.scores import link, rank_scores
from scorekeeper.sheets.reading.description import Role
from scorekeeper.sheets.reading.errors import ambiguous
from scorekeeper.sheets.reading.headings import NAMES, PEOPLE
from scorekeeper.sheets.reading.kinds import EMPTY, OUTCOME
from scorekeeper.sheets.reading.options import (
    ACROSS,
    ADJACENT,
    PARTNERS,
    PLAYERS,
    SIDE_KINDS,
    TEAMS,
)

Side = list[Profile]  # the columns that name it


def find_names(found: Columns) -> list[Profile]:
    """Return the columns that more than their being text shows to be names."""
    headed = found.headed
    if {"winner", "loser"} <= {profile.side for profile in headed}:
        headed = [profile for profile in headed if profile.side != "us"]  # who filled in the form
    pooled = [p for p in found.texts if p.shares_names(headed + found.texts)]
    alike = [p for p in found.texts if p.has_twin((pooled or found.texts) + found.numbers)]
    others = sorted({*pooled, *alike})
    if len(headed) > 1:
        are_partners = len(others) == len(headed) and all(p.field in PEOPLE for p in headed)
        are_partners &= all(p.position - 1 in (q.position for q in headed + others) for p in others)
        return sorted(headed + others * are_partners)
    # A "Host" or a "Name" beside two sides is something else.
    is_apart = not any(p.shares_names(others) for p in headed)
    is_spare = is_apart and others and len(others) % 2 == 0 and len(found.numbers) > 1
    return others if is_spare else sorted(headed + others)


def group_names(draft: Draft, found: Columns, names: list[Profile]) -> list[Side]:
    """Return the sides that the columns make up; one or none, if a row names only one."""
    if sides := _group_by_headings(names):
        return sides
    scores = found.likeliest_scores(2)
    counts = (len(scores) if scores[2:] and not found.results else 2, 2, 3)
    count = next((count for count in counts if len(names) % count == 0), 0)
    if not count or len(names) > 4 * count or [p.field for p in names[1:]] == ["partner"]:
        return []
    ranked = rank_scores(found, count, names, draft.target)
    best = ranked[0][0] if ranked else []
    is_lone = len(scores) == 1 and not (found.results or found.echoes or scores[0].has_twin(best))
    # A row has its own side's score alone only where two columns hold the same names.
    if is_lone and (names[2:] or names[0].field or names[0].all_names != names[1].all_names):
        return []
    return _group_by_layout(draft, names, best, count)


def _group_by_headings(names: list[Profile]) -> list[Side]:
    """Group by the sides that headings name. A player of no side goes with the column before."""
    loose = [p for p in names if p.field in ("", *PEOPLE) and not p.side]
    if (
        len(loose) == len(names)
        or not names[0].field
        or any(p.field not in ("", *NAMES) for p in names)
    ):
        return []
    sides: dict[object, Side] = {}
    people = [profile for profile in loose if profile.field]
    if (
        {profile.side for profile in names} == {"", "opponent"}
        and len(people) > 1
        and people == loose
    ):
        names = sorted(names, key=lambda p: (bool(p.side), p.field == "partner"))
    key: object = None
    for profile in names:
        key = profile.side or (key if profile in loose else profile)
        sides.setdefault(key, []).append(profile)
    with_teams = [side for side in sides.values() if not set(side) <= set(loose)]
    sizes = {(len(side), sum(p.field in PEOPLE for p in side)) for side in sides.values()}
    if loose and len(with_teams) > 1 and len(sizes) > 1:
        return _group_by_headings([profile for profile in names if profile not in loose])
    if len(with_teams) == 1 and not with_teams[0][0].side:  # "Name, Team": one side, in any order
        return [names]
    return list(sides.values()) if people == loose or len(sides) > 1 else []


def _group_by_layout(
    draft: Draft, names: list[Profile], scores: list[Profile], count: int
) -> list[Side]:
    """Share the columns among `count` sides, by the words of their headings or by their places."""
    size = len(names) // count
    if size == 1:
        return [[profile] for profile in names]
    if len({p.heading.slot for p in names} - {0}) == len(names):
        names = sorted(names, key=lambda profile: profile.heading.slot)
    adjacent = [names[at : at + size] for at in range(0, len(names), size)]
    partners = draft.options.partners
    if not partners and len(scores) == count and (links := link(names, scores)):
        linked = [
            [p for p, to in zip(names, links, strict=True) if to == at] for at in range(count)
        ]
        # "Green 1, White 1, Green 2, White 2" and "Player 1, Player 2, Partner 1, Partner 2"
        # look the same beside "Score 1, Score 2", unless the words are known.
        by_number = all(score.heading_keys(True) for score in scores)
        if not (by_number and _are_headed_alike(adjacent)) or all(p.field for p in names):
            return linked
    if {"north", "east"} <= {profile.heading.who.casefold() for profile in names}:
        partners = partners or ACROSS
    is_parted = any(adjacent[0][-1] < score < adjacent[1][0] for score in scores)
    if is_parted or adjacent[0][-1].field == "partner" or _are_headed_alike(adjacent):
        partners = partners or ADJACENT
    if partners is None and not _are_mirrored(adjacent, scores):
        cause = "The first player's partner could be the third (across) or the second (adjacent)."
        raise ambiguous(cause, "partners", PARTNERS, draft.header_number)
    return [names[at::count] for at in range(count)] if partners == ACROSS else adjacent


def _are_headed_alike(sides: list[Side]) -> bool:
    """Say whether each side's headings share a word or a number that the others lack."""
    for by_number in (False, True):
        keys = [[set(profile.heading_keys(by_number)) for profile in side] for side in sides]
        shared = [set.intersection(*own) for own in keys]
        if all(first - second and second - first for first, second in combinations(shared, 2)):
            return True
    return False


def _are_mirrored(sides: list[Side], scores: list[Profile]) -> bool:
    """Say whether, grouped so, each game comes once from each of its players."""
    games = Counter(
        frozenset(
            (frozenset(p.names[at] for p in side), score.cells[at])
            for side, score in zip(sides, scores, strict=False)
        )
        for at in range(len(sides[0][0].cells))
    )
    return len(scores) == len(sides) and set(games.values()) == {len(sides) * len(sides[0])}


def _name_fields(draft: Draft, sides: list[Side]) -> dict[Profile, str]:
    """Return "team", "player" or "players" for each column of the sides."""
    names = [profile for side in sides for profile in side]
    if 0 < len(names) == len(sides) and _hold_several_players(draft, names):
        return dict.fromkeys(names, "players")
    fields = {}
    for side in sides:
        first, *others = side
        for profile in side:
            is_alone = not others or (profile.field == "bare" and not profile.heading.slot)
            is_alone &= sum(p.field in ("bare", "partner", "") for p in side) < 2
            is_team = profile.field == "team" or (is_alone and profile.field not in PEOPLE)
            fields[profile] = "team" if is_team else "player"
        is_apart = all(first.all_names.isdisjoint(other.all_names) for other in others)
        is_alike = all(first.heading_keys(False) == p.heading_keys(False) for p in others)
        if len(others) > 1 and first.field in ("", "bare") and is_apart and not is_alike:
            fields[first] = "team"
    people = [p for side in sides if all(fields[q] == "player" for q in side) for p in side]
    is_pair = len(people) > 1 or any(profile.field == "partner" for profile in people)
    for profile in names if draft.options.sides != TEAMS else ():
        is_bare = profile.field == "bare" and fields[profile] == "team"  # such as "Opponents"
        are_pairs = profile.values and all(len(partners_in(c)) > 1 for c in profile.values)
        if are_pairs and (fields[profile] == "player" or (is_bare and is_pair)):
            fields[profile] = "players"
        elif is_bare and profile.shares_names(people):
            fields[profile] = "player"
    return fields


def name_roles(draft: Draft, sides: list[Side], owners: list[str]) -> Roles:
    """Return the roles of the sides' names, and of any last name that follows a first."""
    fields, roles = _name_fields(draft, list(filter(None, sides))), {}
    for side, owner in zip(sides, owners, strict=True):
        for profile in side:
            roles[profile] = Role(fields[profile], owner)
            after = draft.profiles[profile.position + 1 :][:1]
            roles |= {p: Role(p.field, owner) for p in after if p.field == "last name"}
    return roles


def _hold_several_players(draft: Draft, names: list[Profile]) -> bool:
    """Say whether each cell lists the players of a side, as "Ada & Cy" does."""
    are_headed_people = all(profile.field in PEOPLE for profile in names)
    written = [c for p in names for c in p.cells if c and name_key(c) != "bye"]
    if draft.options.sides:
        is_surname_first = are_headed_people and all("," in cell for cell in written)
        return draft.options.sides == PLAYERS and not is_surname_first
    are_joined = bool(written) and all(len(players_in(cell)) > 1 for cell in written)
    if not are_joined or any(profile.kind in (EMPTY, OUTCOME) for profile in names):
        return False
    if all(len(partners_in(cell)) == 2 or cell.count("&") == 2 for cell in written):
        return _are_all_joined(draft, names)
    # "Lee, Ada" is one person, but nobody's first name is also somebody's surname.
    parts = [tuple(map(name_key, players_in(cell))) for cell in written]
    if not {part[0] for part in parts}.isdisjoint(part[-1] for part in parts):
        return True
    # Under a heading for a side, "Smith, Jones" is a team unless a name changes partners.
    everyone = [name for part in set(parts) for name in part]
    is_headed = all(profile.field and "pareja" not in profile.words for profile in names)
    if (
        are_headed_people
        or " - " in written[0]
        or (is_headed and len(set(everyone)) == len(everyone))
    ):
        return False
    cause = f"{quoted(written[0])} could be the name of a team, or list its players."
    raise ambiguous(cause, "sides", SIDE_KINDS[::-1], draft.rows[0].number, names[0].column)


def _are_all_joined(draft: Draft, names: list[Profile]) -> bool:
    """Look past the sample, since one team's name far down makes "Salt & Pepper" a team's too."""
    columns = tuple(sorted(profile.column for profile in names))
    if columns not in draft.joined and len(names) > 1:
        last, header = draft.rows[-1].number, draft.description.header.cells
        rows = (row for row in draft.grid.rows() if row.number > last and row.cells != header)
        games = (texts for row in rows if all(texts := list(map(row, columns))))
        alone = (c for texts in games for c in texts if " & " not in c and len(players_in(c)) < 2)
        draft.joined[columns] = all(name_key(name) == "bye" for name in alone)
    return draft.joined.get(columns, True)
