"""Proposes the result that stands beside a row's sides: their scores, or whatever says who won."""

from collections.abc import Iterator
from itertools import compress

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import LOST, as_outcome
from scorekeeper.sheets.reading.describing.columns import BY_OUTCOME, Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, Roles
from scorekeeper.sheets.reading.describing.names import Side, name_roles
from scorekeeper.sheets.reading.describing.profiles import Profile, figure_rows, is_most, listed
from scorekeeper.sheets.reading.describing.scores import (
    Scores,
    best_scores,
    is_sum,
    link,
    look_like_games,
    rank_scores,
)
from scorekeeper.sheets.reading.description import LOSING, WINNING, Role, side
from scorekeeper.sheets.reading.headings import side_rank
from scorekeeper.sheets.reading.kinds import NUMBER, OUTCOME, TEXT

_BY_OUTCOME = [WINNING, LOSING]
_HOME_OR_AWAY = {
    "h": "home",
    "home": "home",
    **dict.fromkeys(("a", "v", "away", "visitor"), "away"),
}


class Sides:
    """The sides of a game, each with the columns that name it and what its headings call it.

    A side has no columns if it is unnamed, or if `given` roles name it in some other way.
    """

    def __init__(
        self, draft: Draft, found: Columns, sides: list[Side], marks: list[str], given: Roles
    ) -> None:
        self._draft, self._found, self._sides, self._given = draft, found, sides, given
        self._names, self._marks = [profile for each in sides for profile in each], marks
        is_from_0 = [profile.heading_keys(True) for profile in self._names] == [["0"], ["1"]]
        self._is_from_0, ranks = is_from_0, list(range(len(sides)))  # as a program counts
        ranks.sort(key=lambda at: 0 if is_from_0 else side_rank(marks[at]))
        self._owners = [side(ranks.index(at) + 1) for at in range(len(sides))]
        if draft.is_away_first and len(sides) == 2 and not {"home", "away"} & set(marks):
            is_by_place = any(profile.side == "home" for profile in found.numbers)
            self._marks = ["away", "home"] if is_by_place else marks
        if len(sides) == 2 and "winner" in marks:
            self._owners = [WINNING if mark == "winner" else LOSING for mark in marks]

    def propose(self) -> Iterator[Proposal]:
        tiers = rank_scores(self._found, len(self._sides), self._names, self._draft.target)
        best, told = tiers[0][0] if tiers else [], self._roles()
        if is_scored := any(p.field or p.has_high_scores or look_like_games([p]) for p in best):
            yield from self._in_one_cell(best[0]) if best[0].is_result else self._in_columns(tiers)
        if not (all(self._sides) or self._given):
            return  # only a score shows that there is another side
        lone = [] if is_scored else self._found.likeliest_scores(2)[:1]
        if lone and self._marks[-1] in ("", "opponent"):  # the other score is on its own row
            yield Proposal([told | {lone[0]: Role("score", side(1))}])
        if WINNING in self._owners or told.keys() - self._names - self._given.keys():
            yield Proposal([told])
        elif lone and lone[0].field:
            yield Proposal([], f"A row names {len(self._sides)} sides, but has too few scores.")
        elif not (is_scored and all(profile.field for profile in best)):
            guesses = [] if is_scored else list(filter(None, self._guesses(best)))
            for guess in guesses:
                yield Proposal([told | guess], f"Could {listed(guess)} be the result of each game?")
            yield Proposal([told])  # fixtures, unless a mark beside a name says who won
            if len(self._sides) == 2 and self._names and not (is_scored or guesses):
                choices = [self._roles(owners) for owners in (_BY_OUTCOME, _BY_OUTCOME[::-1])]
                yield Proposal(choices, f"Which of columns {listed(self._names)} has the winners?")

    def _in_one_cell(self, best: Profile) -> Iterator[Proposal]:
        """Propose cells such as "520-340", and whose figure comes first in them."""
        found, marks, in_order = self._found, self._marks, [side(1), side(2)]
        # A result that never reaches the target is such as that at half time, or a tally.
        ends = [p for p in found.results if max(best_scores([p]), default=0) >= self._draft.target]
        ends = ends or [profile for profile in found.results if look_like_games([profile])]
        games = [p for p in found.results if p in ends or p.has_twin(ends)]
        is_first = bool(self._names) and best < self._names[0]
        is_usual = self._owners == in_order or (marks == ["away", "home"] and not is_first)
        orders = [in_order]
        places = [
            _HOME_OR_AWAY[word] for word in best.words if word in _HOME_OR_AWAY
        ]  # as in "Score (V-H)"
        if sorted(places) == sorted(marks) == ["away", "home"]:
            orders = [in_order if places == marks else in_order[::-1]]
        elif WINNING in self._owners or found.verdicts or any(c[0].isalpha() for c in best.values):
            # "W 520-340" speaks of our side, wherever its column is.
            orders = [in_order if "home" in marks else self._owners]
        elif not found.echoes and (not is_usual or (is_first and not any(marks))):
            orders = [in_order[::-1], in_order]
        roles = dict.fromkeys(games if best in games else [best], Role("both scores"))
        doubt = f"Whose score comes first in column {best.column}?" if orders[1:] else ""
        yield Proposal([self._roles(owners) | roles for owners in orders], doubt)

    def _in_columns(self, tiers: list[list[Scores]]) -> Iterator[Proposal]:
        """Propose a column of scores for each side."""
        best, several = tiers[0][0], self._several_games()
        ties = [roles for group in tiers[0] for roles in self._share_scores(group)]
        doubt = f"Whose scores are those in columns {listed(best)}?" if ties[1:] else ""
        if tiers[0][1:]:
            every = listed(sorted({profile for group in tiers[0] for profile in group}))
            doubt = f"Columns {every} could all be scores, of one game or of several."
        yield Proposal(several + ties if tiers[0][1:] else ties, doubt)
        # The rest are for when the first is in doubt, as it is if a winner has the lower score.
        yield Proposal(several)
        if (self._found.echoes or self._found.verdicts) and len(best) == 2:
            yield Proposal([self._roles() | _give("score", best, _BY_OUTCOME)])
            yield Proposal([self._roles(scores=self._share_out(best)[0][::-1])])
        for group in (group for tier in tiers[1:] for group in tier):
            if len(group) > 1 and all(
                p.has_high_scores and (p.field or p.has_twin(group)) for p in group
            ):
                yield Proposal(self._share_scores(group)[:1])

    def _share_scores(self, group: Scores) -> list[Roles]:
        """Return the ways to give each side one of the scores: one, if anything shows whose."""
        if {score.side for score in group} == set(BY_OUTCOME) and WINNING not in self._owners:
            by_outcome = sorted(group, key=lambda profile: side_rank(profile.side))
            roles = _give("score", by_outcome, _BY_OUTCOME)
            is_open = not (self._found.echoes or self._found.marks or any(self._marks))
            orders = [_BY_OUTCOME, _BY_OUTCOME[::-1]] if is_open else [self._owners]
            return [self._roles(owners) | roles for owners in orders]
        scores, is_told = self._share_out(group)
        roles = self._roles(scores=scores)
        echoes = [p for p in self._found.echoes if Role("winner") not in roles.values()]
        is_first_higher = len(group) == 2 and best_scores(group[:1]) == best_scores(group)
        if echoes and is_first_higher and not group[0].side:
            guess = {echoes[0]: Role("winner")} | _give("score", group, _BY_OUTCOME)
            return [self._roles() | guess, roles]
        is_unclear = "opponent" in self._marks and not (is_told or any(p.field for p in group))
        # Under "Away score, Home score", nothing says that the first name is the home side's.
        places = {"home", "away"}
        is_by_place = places & {p.side for p in group} and places.isdisjoint(self._marks)
        is_half_marked = len({bool(p.heading.mark or p.is_against) for p in group}) > 1
        is_half_marked &= not any(p.is_against or p.heading.mark in self._marks for p in group)
        is_unclear = is_unclear or (bool(is_by_place or is_half_marked) and scores != group)
        return [roles, self._roles(scores=scores[::-1])] if is_unclear else [roles]

    def _share_out(self, group: list[Profile]) -> tuple[list[Profile], bool]:
        """Put one column for each side in the sides' order, and say whether anything shows it."""
        marked = {profile.heading.mark: profile for profile in group if profile.heading.mark}
        own = {at: marked.pop(mark) for at, mark in enumerate(self._marks) if mark in marked}
        rest = [profile for profile in group if profile not in own.values()]
        waiting = [at for at in range(len(group)) if at not in own]
        names = [profile for at in waiting for profile in self._sides[at]]
        is_by_view = "opponent" in self._marks and any(profile.is_against for profile in rest)
        links = link(names, rest) if rest[1:] and all(self._sides) and not is_by_view else None
        order = [links[names.index(self._sides[at][0])] for at in waiting] if links else []
        if is_told := len(set(order)) == len(rest):
            rest = [rest[at] for at in order]
        elif is_told := any(profile.heading.mark or profile.is_against for profile in rest):
            rest.sort(key=lambda profile: (profile.is_against, side_rank(profile.heading.mark)))
            waiting.sort(key=lambda at: side_rank(self._marks[at]))
        own |= dict(zip(waiting, rest, strict=True))
        is_beside = len(names) > 1 and names[0] < group[0] < names[-1]
        return [own[at] for at in range(len(group))], is_told or is_beside

    def _several_games(self) -> list[Roles]:
        """Return any reading by which each column of high numbers is a score, less their totals."""
        size, every = len(self._sides), [p for p in self._found.numbers if p.has_high_scores]
        if len(every) < 2 * size or len(every) % size:
            return []
        # They go game by game, unless their headings show that they go side by side.
        links = link(every, [each[0] for each in self._sides]) if all(self._sides) else None
        # Or each side's scores follow its name.
        after = [sum(each[0] < p for each in self._sides if each) - 1 for p in every]
        is_after = after == [at * size // len(every) for at in range(len(every))]
        links = after if is_after else links or [at % size for at in range(len(every))]
        columns = [list(compress(every, (to == at for to in links))) for at in range(size)]
        has_totals = all(is_sum(total, parts) for *parts, total in columns)
        games = list(zip(*columns, strict=True))[: -1 if has_totals else None]
        roles = self._roles()
        for game in games:
            roles |= _give("score", self._share_out(list(game))[0], self._owners)
        return [roles]

    def _roles(self, owners: list[str] | None = None, scores: Scores | None = None) -> Roles:
        """Return the roles of the names, of a score for each side, and of whatever says who won."""
        owners, scores = owners or self._owners, scores or []
        roles = name_roles(self._draft, self._sides, owners) | _give("score", scores, owners)
        for echo in sorted(self._found.echoes, key=lambda profile: not profile.side):
            role = Role(echo.side or "winner")
            if role not in roles.values() and (echo.side or self._names_leader(echo, scores)):
                roles[echo] = role
        return self._given | roles | self._give_marks(self._found.verdicts, owners)

    def _give_marks(self, marks: list[Profile], owners: list[str]) -> Roles:
        """Return the roles of marks: one for each side, or for each game, or one for the row."""
        is_series = all(profile.heading_keys(True) and not profile.field for profile in marks)
        if len(marks) == len(owners) and not is_series:
            return _give("won or lost", self._share_out(marks)[0], owners)
        if len(marks) != 1:
            return dict.fromkeys(
                () if self._found.likeliest_scores(2) else marks, Role("won or lost")
            )
        own = [at for at, each in enumerate(self._sides) if marks[0].has_twin(each)]
        own = [1] if marks[0].side == "winner" and self._is_from_0 else own
        return {marks[0]: Role("won or lost", owners[own[0]] if len(own) == 1 else "")}

    def _names_leader(self, echo: Profile, scores: Scores) -> bool:
        """Say whether, row after row, the column names the side with the highest score."""
        rows = enumerate(figure_rows(scores))
        leaders = {at: row.index(max(filter(None, row))) for at, row in rows if any(row)}
        fits = [
            any(echo.names[at] & profile.names[at] for profile in self._sides[leader])
            for at, leader in leaders.items()
            if echo.names[at]
        ]
        return is_most(sum(fits), len(fits), 0.9)

    def _guesses(self, low: Scores) -> Iterator[Roles]:
        """Yield whatever might be a result, in a sheet that has no plain one."""
        found, free = self._found, self._draft.free
        headings = {name_key(profile.column.heading) for profile in self._names}
        pointers = headings | {heading[:1] for heading in headings}  # such as "Home" or "H"
        words = [p for p in free("", "won or lost", "score") if p.kind in (TEXT, OUTCOME)]
        words = [p for p in words if p.field or set(map(name_key, p.values)) <= pointers]
        winners = [profile for profile in found.echoes or words if profile not in found.marks]
        winners = [p for p in winners if p is winners[0] or p.has_twin(winners[:1])]
        says_lost = any(as_outcome(word) == LOST for p in winners for word in p.words if word[3:])
        yield dict.fromkeys(winners, Role("loser" if says_lost else "winner"))
        if len(winners) == 1 and not winners[0].field:
            yield {winners[0]: Role("winner" if says_lost else "loser")}
        yield self._give_marks([p for p in found.marks if len(set(p.cells)) > 1], self._owners)
        low = low or [p for p in free("tricks", "standing") if p.kind == NUMBER]  # games won
        yield {profile: Role("both scores") for profile in low if profile.is_result}
        if len(low) == len(self._sides):
            yield _give("score", self._share_out(low)[0], self._owners)
        margins = (profile for profile in found.numbers if min(profile.figures, default=0) < 0)
        yield dict.fromkeys(margins if len(found.numbers) == 1 else (), Role("won or lost"))


def _give(field: str, profiles: list[Profile], owners: list[str]) -> Roles:
    return {profile: Role(field, owner) for profile, owner in zip(profiles, owners, strict=False)}
