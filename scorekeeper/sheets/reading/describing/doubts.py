"""Checks a finished reading against the whole sheet, whatever its layout and however it was found.

Each check returns a doubt in words, or "". They catch the shapes of sheet that nobody foresaw.
"""

import re
from collections.abc import Sequence
from math import gcd

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_outcome
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most, listed
from scorekeeper.sheets.reading.describing.scores import best_scores, look_like_games
from scorekeeper.sheets.reading.kinds import DATE, NUMBER, PLAY, RESULT, TEXT, kind_of
from scorekeeper.sheets.reading.options import HANDS, RUNNING_TOTALS, SCHEDULE, SEASON_TOTALS
from scorekeeper.sheets.reading.readers.reading import Found
from scorekeeper.sheets.reading.sums import LOW_TARGET, MAX_TALLY

_RESULT_WORDS = ("winners", "winning", "wins", "result", "score", "champion")
_FIGURE = re.compile(r"(?<![\d.,:/$])\d{1,3}(?![\d.,:/]\d|\d)")


class Doubts:
    """The checks of one reading. `games` are the first that it gives."""

    def __init__(self, draft: Draft, found: Columns, games: Sequence[Found]) -> None:
        self._draft, self._found, self._games = draft, found, games
        self._names, self._scores = draft.names, draft.scores
        self._verdicts = draft.verdicts

    def _unused(self, profiles: list[Profile]) -> list[Profile]:
        unused, reasons = self._draft.having("unused"), self._draft.description.reasons
        return [p for p in sorted(profiles) if p in unused and p.column not in reasons]

    def about_what_is_read(self) -> str:
        return self._unlikely_sides() or self._contradicted_winners() or self._unlikely_scores()

    def about_what_is_left(self) -> str:
        """Doubt a reading that leaves out what could be a game's result or its date."""
        draft, found, target = self._draft, self._found, self._draft.target
        spare = [p for p in self._unused(found.numbers + found.results) if p.values]
        spare = [p for p in spare if p.has_high_scores or p.field == "score" or p.is_result]
        spare = [p for p in spare if p.column.heading or not draft.description.names]
        # Round numbers alone are a target or a stake.
        spare = [p for p in spare if p.field or not p.figures[1:] or gcd(*p.figures) % 50]
        # A half-time score always stops short of the target, and a rating is always far past it.
        spare = [p for p in spare if min(best_scores([p]), default=0) < 1.5 * target]
        bests = [max(filter(None, game.totals), default=0) for game in self._games]
        has_ends = is_most(sum(best >= target for best in bests), len(bests))
        has_ends = has_ends and not all(profile.field == "total" for profile in self._scores)
        could_end = look_like_games(spare) and (max(best_scores(spare)) >= target or not has_ends)
        # Beside a score for each named side, one more column is no game's scores.
        is_enough = len(self._scores) < 2 or bool(draft.description.names or spare[1:])
        is_enough = is_enough or any(profile.is_result for profile in spare)
        if (could_end and is_enough) or (not self._scores and any(p.field for p in spare)):
            if not self._scores:
                return f"There seem to be scores in {listed(spare)}. May they be left out?"
            every = listed(sorted(self._scores + spare))
            return f"Columns {every} could all be scores, of one game or of several."
        marks = self._unused(found.verdicts)
        if marks and not (self._scores and (self._verdicts or marks[1:])):
            return f"Column {marks[0].column} seems to say who won. May it be left out?"
        dates = [
            p for p in self._unused(draft.profiles) if p.kind == DATE and self._scores[:1] < [p]
        ]
        if dates and draft.description.games_in_row > 1:
            return f"Column {dates[0].column} may date some games. May all have the first date?"
        return ""

    def about_a_list(self) -> str:
        """Doubt a roster or a schedule, if a column that it leaves out may hold results."""
        found = self._found
        results = [p for p in found.results if look_like_games([p])] + found.verdicts + found.echoes
        numbers = [p for p in self._unused(found.numbers) if look_like_games([p])]
        numbers = [p for p in numbers if min(p.figures) < 1.5 * self._draft.target]
        results += numbers if numbers[1:] or any(profile.field for profile in numbers) else []
        results += filter(self._tells_of_games, self._draft.profiles)
        is_schedule = self._draft.description.rows == SCHEDULE
        results += filter(_may_name_winners, self._draft.profiles if is_schedule else ())
        if (results := self._unused(results)) and not self._draft.free("standing"):
            return f"Column {results[0].column} seems to hold results. May they be left out?"
        if pooled := self._pooled():
            return f"Column {pooled[0].column} seems to name opponents. May it be left out?"
        return ""

    def _tells_of_games(self, profile: Profile) -> bool:
        """Say whether most of its cells hold a game's two scores, however they are worded."""
        figures = [list(map(int, _FIGURE.findall(cell))) for cell in profile.values]
        target = self._draft.target
        ends = sum(len(own) > 1 and min(own) < target <= max(own) < 1.5 * target for own in figures)
        may_tell = profile.kind in (TEXT, RESULT) and profile.field != "other"
        return may_tell and is_most(ends, len(figures), 0.5)

    def _pooled(self) -> list[Profile]:
        texts = self._unused(self._found.headed + self._found.texts)
        return [p for p in texts if p.shares_names(self._names)]

    def _unlikely_sides(self) -> str:
        """Doubt sides that could not have met, names that are figures, and names left out."""
        description, games = self._draft.description, self._games
        sizes = [{len(side.player_names) for side in game.request.sides} - {0} for game in games]
        is_diary = [profile.field for profile in self._names[:1]] == ["partner"]  # asked later
        if is_most(sum(len(own) > 1 for own in sizes), len(games)) and not is_diary:
            return f"{series(map(quoted, games[0].sides))} would be uneven sides. Who played?"
        for game in games if not all(profile.heading.mark for profile in self._names) else ():
            names = [
                name_key(n)
                for s in game.request.sides
                for n in s.player_names or [s.team_name or ""]
            ]
            if len(set(names)) < len(names):
                return f"In row {game.row}, somebody would be on both sides. Who played?"
        odd = [n for game in games for n in game.sides if kind_of(n) in (DATE, RESULT, PLAY)]
        odd += [cell for p in self._names if _holds_scores(p) for cell in p.values]
        if is_most(len(odd), len(games)):
            return f"{quoted(odd[0])} would be the name of a side. Who played?"
        texts = self._unused(self._found.headed + self._found.texts)
        texts = [p for p in texts if p.field or len(p.all_names) > 1 or len(p.cells) < 2]
        sides = len(description.sides) or 2
        headed_names = set(map(name_key, description.names.values()))
        texts = [profile for profile in texts if not profile.all_names <= headed_names]
        pooled = self._pooled()
        # Beside "Player 1" and "Player 2", a "Scorekeeper" and a "Witness" are no partners.
        are_apart = all(p.column.heading and not p.has_twin(pooled) for p in pooled)
        is_marked = all(profile.heading.mark for profile in self._names + self._scores)
        if pooled and len(pooled) % sides == 0 and not (are_apart and is_marked):
            return f"Did those in {listed(pooled)} play in their row's game?"
        headed = self._draft.having("score", "won or lost") if description.names else []
        is_plain = description.shares_scores or all(p.side or p.heading.named for p in headed)
        is_fitting = sides == 2 or len(texts) % sides == 0 or any(p.field for p in texts)
        is_fitting = is_fitting or not all(profile.has_high_scores for profile in headed)
        if texts and len(description.names) > 1 and is_fitting and not is_plain:
            headings = series(quoted(profile.column.heading) for profile in headed)
            return f"The sides could be named in {listed(texts)}, or by the headings {headings}."
        return ""

    def _contradicted_winners(self) -> str:
        """Doubt scores that often go against whatever says who won. Once may be a penalty."""
        against = [
            game.row
            for game in self._games
            if game.winner is not None and not any(side.forfeit for side in game.request.sides)
            if (game.totals[game.winner] or 0) < max(total or 0 for total in game.totals)
        ]
        allowed = all(profile.field for profile in self._scores)
        if len(against) <= allowed or 5 * len(against) < len(self._games):
            return ""
        scores = listed(self._scores)
        return f"In row {against[0]}, the winner has the lower figure in {scores}. Whose are they?"

    def _unlikely_scores(self) -> str:
        """Doubt figures that no game ends on, unless they are headed as scores."""
        scores, kind = self._scores, self._draft.description.rows
        rows = [own for game in self._games if (own := [t for t in game.totals if t is not None])]
        is_sure = all(profile.field == "score" or profile.is_result for profile in scores)
        if not rows or is_sure or kind in (HANDS, RUNNING_TOTALS, SEASON_TOTALS):
            return ""
        best, is_known = max(map(max, rows)), all(profile.field for profile in scores)
        past = sum(min(row) > self._draft.target + 100 for row in rows)
        if len(rows) > 1 and not any(map(sum, rows)):
            like = "gains and losses, as they add up to 0"
        elif self._names and is_most(past, len(rows)):
            like = "totals or ratings, as even the losers are far past the target"
        elif best <= MAX_TALLY and (not is_known or any(p.kind == NUMBER for p in self._names)):
            like = "counts or places"
        elif self._names and not is_known and best < LOW_TARGET:
            like = "something else, as they are low"
        else:
            return ""
        return f"The figures in {listed(scores)} look like {like}. Are they the scores of games?"


def _may_name_winners(profile: Profile) -> bool:
    """Say whether a column has a word of winning in its heading, or just 1 or 2 in each cell."""
    says_won = any(as_outcome(word) or word in _RESULT_WORDS for word in profile.words if word[2:])
    is_numbered = not profile.field and set(profile.values) == {"1", "2"}
    return bool(profile.values) and (says_won or is_numbered)


def _holds_scores(names: Profile) -> bool:
    """Say whether a column's numbers are below 0 or far apart, as those of teams are not."""
    figures = names.figures if names.kind == NUMBER else []
    return bool(figures) and (min(figures) < 0 or max(figures) - min(figures) > LOW_TARGET)
