"""Finds the columns that name who played, and which of them make up each side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import is_weekday
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    is_most,
)
from scorekeeper.sheets.reading.describing.headings import NAMES, PEOPLE, Heading, are_alike
from scorekeeper.sheets.reading.describing.scores import share_a_word
from scorekeeper.sheets.reading.errors import ambiguous
from scorekeeper.sheets.reading.kinds import EMPTY, OUTCOME, TEXT
from scorekeeper.sheets.reading.options import (
    ACROSS,
    ADJACENT,
    PARTNERS,
    PLAYERS,
    SIDE_KINDS,
    TEAMS,
)

_MAX_TEXT_COLUMNS = 30
_JOINERS = frozenset(("vs", "vs.", "v", "v.", "-", "@", "x", "at", ":"))


@dataclass
class SideColumns:
    names: list[Profile]
    mark: str = ""  # as in Heading.side
    scores: list[Profile] = field(default_factory=list)


@dataclass
class NameColumns:
    names: list[Profile]
    echoes: list[Profile]  # each repeats a name of its row, as a column of winners does
    is_sure: bool = True  # something besides their being text shows that they are names


def find_names(draft: Draft, scores: list[Profile]) -> NameColumns:
    for profile in paced(draft.free("", "bare")):
        words = {cell.casefold() for cell in profile.cells} - {""}
        if words and words <= _JOINERS and (not profile.field or profile.words == ["vs"]):
            draft.skip(profile, "a word between the sides")
    _find_whose_partner(draft)
    headed = [p for p in draft.free(*NAMES) if p not in scores and not p.heading.named]
    with_names = {profile.side for profile in headed if profile.kind == TEXT}
    headed = [  # beside "Home", the figures under "Home final" are nobody's name
        p for p in headed if not (p.field == "bare" and p.has_high_scores and p.side in with_names)
    ]
    guests = [profile for profile in headed if profile.words != ["host"]]
    headed = guests if len({p.side or p for p in guests}) > 1 else headed
    free = [p for p in draft.free("", "time", "score") if p not in scores and _could_be_names(p)]
    texts = free[:_MAX_TEXT_COLUMNS]
    echoes = _headed_echoes(headed, texts, scores)
    headed = [profile for profile in headed if profile not in echoes]
    # Of two columns that echo each other, the one whose heading is like no other is the echo.
    for profile in sorted(texts, key=lambda p: (_has_twin(p, texts + scores), -p.position)):
        pause()
        rest = [other for other in headed + texts if other is not profile]
        if len(rest) > 1 and _is_echo(profile, rest):
            texts.remove(profile)
            echoes.append(profile)
    pooled = [p for p in texts if any(_share_names(p, other) for other in headed + texts)]
    alike = [p for p in texts if _has_twin(p, pooled or texts) or _has_twin(p, scores)]
    found = [profile for profile in texts if profile in pooled or profile in alike]
    if len(headed) > 1:
        are_partners = len(found) == len(headed) and all(p.field in PEOPLE for p in headed)
        return NameColumns(sorted(headed + found * are_partners), echoes)
    if found:
        # A "Host" or a "Name" beside two sides is something else.
        is_apart = not any(_share_names(p, other) for p in headed for other in found)
        is_spare = is_apart and len(found) % 2 == 0 and len(scores) > 1
        return NameColumns(found if is_spare else sorted(headed + found), echoes)
    return NameColumns(headed, echoes) if headed else NameColumns(texts, echoes, False)


def _find_whose_partner(draft: Draft) -> None:
    """Take the names just before "Partner" for a player's, as in "Me, Partner, Opponent"."""
    has_opponents = any(profile.side == "opponent" for profile in draft.free(*NAMES))
    for profile in draft.free("") if has_opponents else ():
        if profile.words in (["with"], ["played", "with"]) and _could_be_names(profile):
            profile.heading = Heading(profile.column, "partner")
    for partner in draft.free("partner") if has_opponents else ():
        before = draft.profiles[max(0, partner.position - 1)]
        own = [p for p in draft.free(*NAMES) if p.side == partner.side]
        is_alone = all(profile.field == "partner" for profile in own)
        is_unowned = before in draft.free("", "player", "name") and not any(before.heading.owner)
        if is_alone and is_unowned and _could_be_names(before):
            before.heading = Heading(before.column, "player", partner.side)


def _headed_echoes(
    headed: list[Profile], texts: list[Profile], scores: list[Profile]
) -> list[Profile]:
    """Return the columns of winners and losers, unless they are the only ones to name the sides."""
    by_outcome = [p for p in headed if p.side in ("winner", "loser")]
    others = [profile for profile in headed if profile not in by_outcome]
    marks = {profile.side for profile in headed}
    if not (marks >= {"winner", "loser"} or marks == {"winner", "opponent"}):
        return by_outcome
    headings = {name_key(score.heading.who or score.column.heading) for score in scores}
    are_echoes = all(
        profile.all_names <= headings or _is_echo(profile, others + texts) for profile in by_outcome
    )
    return by_outcome if are_echoes and by_outcome[0].values else []


def _could_be_names(profile: Profile) -> bool:
    pause()
    flags = cells.YES | cells.NO | {"si", "oui", "non", "ja", "nein"}
    is_flag = all(cells.folded(value[:9]) in flags for value in profile.values)
    is_address = any("@" in value and "." in value for value in profile.values[:3])
    is_day = all(map(is_weekday, profile.values))
    return profile.kind == TEXT and profile.is_dense and not (is_flag or is_address or is_day)


def _has_twin(profile: Profile, others: Sequence[Profile]) -> bool:
    return any(other is not profile and share_a_word(profile, other) for other in others)


def _is_echo(profile: Profile, others: Sequence[Profile]) -> bool:
    rows = zip(profile.names, *(other.names for other in others), strict=True)
    found = [own <= frozenset[str]().union(*rest) for own, *rest in rows if own]
    return is_most(sum(found), len(found), 0.9)


def _share_names(first: Profile, second: Profile) -> bool:
    """Say whether two columns draw on the same names, and never on the same one in a row."""
    shared = len(first.all_names & second.all_names)
    clashes = sum(bool(a & b) for a, b in zip(first.names, second.names, strict=True))
    fewest = min(len(first.all_names), len(second.all_names))
    return is_most(shared, fewest, 0.2) and 10 * clashes < len(first.cells)


def group_by_headings(draft: Draft, names: list[Profile]) -> list[SideColumns]:
    """Group by the sides that headings name. A player of no side goes with the column before."""
    loose = [p for p in names if p.field in PEOPLE and not p.side]
    if len(loose) == len(names) or not all(profile.field in NAMES for profile in names):
        return []
    sides: dict[object, SideColumns] = {}
    if {profile.side for profile in names} == {"", "opponent"} and len(loose) > 1:
        names = sorted(names, key=lambda p: (bool(p.side), p.field == "partner"))
    key: object = None
    for profile in names:
        key = profile.side or (key if profile in loose else profile)
        sides.setdefault(key, SideColumns([], profile.side)).names.append(profile)
    with_teams = [s for s in sides.values() if any(p not in loose for p in s.names)]
    sizes = {(len(s.names), sum(p.field in PEOPLE for p in s.names)) for s in sides.values()}
    if loose and len(with_teams) > 1 and len(sizes) > 1:
        return group_by_headings(draft, [profile for profile in names if profile not in loose])
    if len(with_teams) == 1 and not with_teams[0].mark:  # "Name, Team": one side, in any order
        return [SideColumns(names)]
    for side in sides.values():
        if len(teams := [p.column for p in side.names if p.field == "team"]) > 1:
            raise draft.misfit(f"Columns {series(teams)} name the same side.")
        side.names.sort(key=lambda profile: profile.heading.slot)
    return list(sides.values())


def link(profiles: Sequence[Profile], scores: Sequence[Profile]) -> list[int] | None:
    """Return which score each column's heading points to, as "Green 1" does to "Green score".

    It is None unless each points to just one, and each score has as many columns as the next.
    """
    for by_number in (False, True):
        keys = [_keys(score, by_number) for score in scores]
        own = [[w for w in words if not all(w in other for other in keys)] for words in keys]
        found = []
        for profile in profiles:
            words = _keys(profile, by_number)
            fits = [sum(any(_fits(w, word) for word in words) for w in key) for key in own]
            found += [fits.index(max(fits))] if max(fits) and fits.count(max(fits)) == 1 else []
        sizes = Counter(found)
        if len(found) == len(profiles) and len(sizes) == len(scores):
            return found if len(set(sizes.values())) == 1 else None
    return None


def _fits(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return are_alike(first, second) or (len(shorter) > 3 and longer.endswith(shorter))


def _keys(profile: Profile, by_number: bool) -> list[str]:
    words = [word for word in profile.words[:20] if word.isdecimal() == by_number]
    return words[:1] if by_number else words


def group_by_layout(
    draft: Draft, names: list[Profile], scores: list[Profile], count: int
) -> list[SideColumns]:
    """Share the columns among `count` sides, by the words of their headings or by their places."""
    size = len(names) // count
    if size == 1:
        return [SideColumns([profile], str(profile.heading.slot or "")) for profile in names]
    if len({p.heading.slot for p in names} - {0}) == len(names):
        names = sorted(names, key=lambda profile: profile.heading.slot)
    adjacent = [names[at : at + size] for at in range(0, len(names), size)]
    across = [names[at::count] for at in range(count)]
    partners = draft.options.partners
    if not partners and len(scores) == count and (links := link(names, scores)):
        linked = [
            [p for p, to in zip(names, links, strict=True) if to == at] for at in range(count)
        ]
        # "Green 1, White 1, Green 2, White 2" and "Player 1, Player 2, Partner 1, Partner 2"
        # look the same beside "Score 1, Score 2", unless the words are known.
        by_number = all(any(word.isdecimal() for word in score.words) for score in scores)
        is_known = all(profile.field for profile in names)
        if not by_number or is_known or not _are_headed_alike(adjacent) or linked == adjacent:
            return [SideColumns(group) for group in linked]
    if {"north", "east"} <= {profile.heading.who.casefold() for profile in names}:
        partners = partners or ACROSS
    is_parted = any(adjacent[0][-1].position < s.position < adjacent[1][0].position for s in scores)
    if is_parted or adjacent[0][-1].field == "partner" or _are_headed_alike(adjacent):
        partners = partners or ADJACENT
    if partners is None and not _are_mirrored(adjacent, scores):
        cause = "The first player's partner could be the third (across) or the second (adjacent)."
        raise ambiguous(cause, "partners", PARTNERS, draft.header_number)
    return [SideColumns(group) for group in (across if partners == ACROSS else adjacent)]


def _are_headed_alike(groups: list[list[Profile]]) -> bool:
    """Say whether each group's headings share a word or a number that the others lack."""
    for by_number in (False, True):
        shared = [set.intersection(*(set(_keys(p, by_number)) for p in group)) for group in groups]
        if all(first - second and second - first for first, second in combinations(shared, 2)):
            return True
    return False


def _are_mirrored(groups: list[list[Profile]], scores: list[Profile]) -> bool:
    """Say whether, grouped so, each game comes once from each of its players."""
    if len(scores) != len(groups):
        return False
    games = Counter(
        frozenset(
            (frozenset(p.names[at] for p in group), score.cells[at])
            for group, score in zip(groups, scores, strict=True)
        )
        for at in range(len(scores[0].cells))
    )
    return set(games.values()) == {len(groups) * len(groups[0])}


def name_fields(draft: Draft, sides: list[SideColumns]) -> dict[Profile, str]:
    """Return "team", "player" or "players" for each column of the sides."""
    if all(len(side.names) == 1 for side in sides):
        names = [side.names[0] for side in sides]
        if _hold_several_players(draft, names):
            return dict.fromkeys(names, "players")
    fields = {}
    for side in sides:
        first, *others = side.names
        for profile in side.names:
            is_alone = not others or (profile.field == "bare" and not profile.heading.slot)
            is_alone &= sum(p.field in ("bare", "partner") for p in side.names) < 2
            is_team = profile.field == "team" or (is_alone and profile.field not in PEOPLE)
            fields[profile] = "team" if is_team else "player"
        is_apart = all(first.all_names.isdisjoint(other.all_names) for other in others)
        is_headed_alike = all(_keys(first, False) == _keys(other, False) for other in others)
        if len(others) > 1 and not first.field and is_apart and not is_headed_alike:
            fields[first] = "team"
    if draft.options.sides != TEAMS:
        fields |= _opposing_people(sides, fields)
    return fields


def _opposing_people(sides: list[SideColumns], fields: dict[Profile, str]) -> dict[Profile, str]:
    """Find the "Opponents" of players who are people too: pairs, or those with their own rows."""
    people = [
        p for side in sides if all(fields[q] == "player" for q in side.names) for p in side.names
    ]
    is_pair = len(people) > 1 or any(profile.field == "partner" for profile in people)
    found = {}
    for profile in (p for p in fields if p.field == "bare" and fields[p] == "team"):
        if is_pair and profile.values and all(len(names) > 1 for names in profile.names if names):
            found[profile] = "players"
        elif any(_share_names(profile, other) for other in people):
            found[profile] = "player"
    return found


def _hold_several_players(draft: Draft, names: list[Profile]) -> bool:
    """Say whether each cell lists the players of a side, as "Ada & Cy" does."""
    are_headed_people = all(profile.field in PEOPLE for profile in names)
    written = [c for p in names for c in p.cells if c and name_key(c) != "bye"]
    are_joined = bool(written) and all(len(cells.players_in(cell)) > 1 for cell in written)
    if draft.options.sides:
        is_surname_first = are_headed_people and all("," in cell for cell in written)
        return draft.options.sides == PLAYERS and not is_surname_first
    if not are_joined or any(profile.kind in (EMPTY, OUTCOME) for profile in names):
        return False
    is_plain = all(len(cells.partners_in(cell)) == 2 or cell.count("&") == 2 for cell in written)
    parts = [[name_key(name) for name in cells.players_in(cell)] for cell in written]
    # "Lee, Ada" is one person, but nobody's first name is also somebody's surname.
    if not is_plain and {part[0] for part in parts}.isdisjoint(part[-1] for part in parts):
        if are_headed_people or " - " in written[0]:
            return False
        if _are_fixed_teams(names, written):
            warning = f"A side such as {quoted(written[0])} was read as a team, not as its players."
            draft.warnings.add("sides_read_as_teams", warning, parameter="sides")
            return False
        cause = f"{quoted(written[0])} could be the name of a team, or list its players."
        raise ambiguous(cause, "sides", SIDE_KINDS[::-1], draft.rows[0].number, names[0].column)
    if is_plain and not _are_all_joined(draft, names):
        return False
    warning = f"A side such as {quoted(written[0])} was read as its players, not as a team."
    draft.warnings.add("sides_read_as_players", warning, parameter="sides")
    return True


def _are_fixed_teams(names: list[Profile], written: list[str]) -> bool:
    """Say whether columns headed as sides hold names like "Smith, Jones" that never swap a part."""
    teams = {name_key(cell): cell for cell in written}.values()
    parts = [name_key(name) for team in teams for name in cells.players_in(team)]
    is_headed = all(p.field and "pareja" not in p.words for p in names)
    return is_headed and len(set(parts)) == len(parts)


def _are_all_joined(draft: Draft, names: list[Profile]) -> bool:
    """Look past the sample, since one team's name far down makes "Salt & Pepper" a team's too."""
    columns, last = [profile.column for profile in names], draft.rows[-1].number
    for row in draft.grid.rows() if len(names) > 1 else ():
        alone = [c for c in map(row, columns) if " & " not in c and len(cells.players_in(c)) < 2]
        is_game = alone and all(map(row, columns)) and row.cells != draft.description.header.cells
        if is_game and row.number > last and set(map(name_key, alone)) != {"bye"}:
            return False
    return True
