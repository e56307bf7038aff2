"""Makes a game of its sides' scores: who won it, and who forfeited."""

import re
from collections.abc import Sequence
from operator import attrgetter, itemgetter

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_note
from scorekeeper.common.words import quoted, series
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.description import LOSING, VERDICT_FIELDS, WINNING
from scorekeeper.sheets.reading.description import side as side_owner
from scorekeeper.sheets.reading.duplicates import Identity, side_identity
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.headings import name_in, read_heading
from scorekeeper.sheets.reading.readers.date_column import DateReader, Moment
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.readers.side_scores import SideReader, SideScore, share_result
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import HIGH_SCORE

Totals = Sequence[int | None]
# Values of a status column under which a score is not a result.
_UNDECIDED = (
    *("inprogress", "unfinished", "abandoned", "disputed", "setaside", "void"),
    *("cancelled", "canceled", "postponed", "scheduled", "suspended", "adjourned", "incomplete"),
    *("notplayed", "unplayed", "notfinished", "upcoming", "playing", "live", "annulled", "voided"),
)
_VERDICT = re.compile(r"(.+?) (?:(?:won|wins?|did)(?: by \d+)?|by \d+)", re.IGNORECASE)
_OUTCOME, _MARKED = attrgetter("outcome"), attrgetter("who.marked")
_EVERYONE = ("all", "both", "double")


class FinalScores:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._warnings, description = reading, reading.warnings, reading.description
        self._forfeit_score = _read_forfeit_score(reading.options.forfeit_score)
        self.dates, self.sides = DateReader(reading), SideReader(reading)
        # Beside several games, one winner is that of the match.
        self._winner, self._loser, self._outcome, self._forfeit = (
            description.column(field, owner="") if description.games_in_row == 1 else None
            for field in VERDICT_FIELDS
        )
        self._status, self._variant, self._note = map(
            description.column, ("status", "variant", "note")
        )
        self._id = description.id_column
        self._has_scores = bool(description.columns("score", "both scores"))
        self._whole_games = description.columns("whole game")
        self.deciding = description.columns(*VERDICT_FIELDS) * (description.games_in_row == 1)
        self._is_winners_first = bool(description.columns("score", owner=WINNING))
        self._is_losers_first = False
        if both := description.column("both scores"):
            self._find_order(both)
        # Earlier releases took "Green score" or "For" for a side, whatever else named it.
        headings = [read_heading(column) for column in description.score_columns]
        is_headed = self.sides.name_columns and all(heading.named for heading in headings)
        self._old_labels = [
            name_in(heading) if is_headed or owner in description.names else ""
            for owner, heading in zip(description.sides, headings, strict=False)
            if self.sides.name_columns
        ] * bool(is_headed or description.names)

    def _find_order(self, both: Column) -> None:
        """Find whose figure comes first in cells such as "520-340", if not the first side's."""
        description, rows = self._reading.description, self._reading.grid.rows
        results = (result for row in rows() if (result := cells.as_result(row(both))))
        told = description.column("both sides")
        matchups = (
            (cells.as_matchup(row(told)) for row in rows()) if told not in (None, both) else ()
        )
        if set(self.deciding) - {self._forfeit} or any(m and m[2] == cells.LOST for m in matchups):
            # Beside a winner, it may be a way of speaking: the higher score first, always.
            self._is_winners_first = all(a >= b and word != cells.LOST for a, b, word in results)
        elif next((role.owner for role in description.roles.values() if role.owner), "") == LOSING:
            self._is_losers_first = sum(1 if a < b else -1 for a, b, _ in results) >= 0
        elif WINNING in description.sides:
            self._is_losers_first = all(a < b for a, b, _ in results)

    def share_cell(self, row: Row, column: Column | None, sides: list[SideScore]) -> None:
        """Give two sides their result from one cell, such as "L 410-505" or the winner's name."""
        sides[0].column = sides[1].column = column
        if cells.is_no_score(text := row(column)):
            return
        if outcome := cells.as_outcome(text):
            if outcome == cells.FORFEITED and not any(map(row, self.deciding)):
                raise invalid("Say who forfeited, in a column of winners.", row.number, column)
            sides[0].outcome = None if outcome == cells.FORFEITED else outcome
            return
        result = cells.as_result(text)
        named = None if result else cells.as_named_result(text)
        if column not in self._whole_games and (game := cells.as_whole_game(text)):
            named = game[1], game[3], game[0]
        if named and len(sides) == 2:
            at = self._require(named[2], row, column, sides)
            sides[at].total, sides[1 - at].total = named[:2]
            return
        if not result and (winner := self._find(text, sides)) is not None and not text.isdecimal():
            sides[winner].outcome = cells.WON
            return
        if result is None or len(sides) > 2:
            cells.check_no_error(row, column)
            cause = f'With one score column, it holds both, like "520-340"; not {quoted(text)}.'
            raise invalid(cause, row.number, column)
        share_result(result, sides[::-1] if self._is_losers_first and not result[2] else sides)

    def is_undecided(self, row: Row) -> bool:
        return name_key(row(self._status)).replace("_", "") in _UNDECIDED if self._status else False

    def game(self, row: Row, sides: list[SideScore], moment: Moment) -> Found:
        """Return the game of these sides. `row` holds whatever else is said about it."""
        self.dates.warn_if_future(moment, row)
        written = [side.total for side in sides]
        totals, winner, out = self._result(row, sides, written)
        requests = [
            SideRequest(
                team_name=side.who.team or None,
                player_names=side.who.players,
                final_total=total,
                forfeit=at in out,
            )
            for at, (side, total) in enumerate(zip(sides, totals, strict=True))
        ]
        variant = row(self._variant) or self._reading.options.variant
        request = LeagueGameRequest(
            (), requests, winner, moment.played_at, self._read_note(row), variant
        )
        labels = [side.who.label for side in sides]
        is_declared = not out and totals[0] is None
        result = [at == winner for at in range(len(sides))] if is_declared else written
        identities = [_identity(day, labels, result) for day in moment.days]
        # Last week's file may have had no dates yet. Two games hardly share such scores.
        is_telling = max(filter(None, written), default=0) >= HIGH_SCORE and not row(self._id)
        undated = _identity("", labels, result) if is_telling and moment.days[0] else None
        if len(self._old_labels) == len(sides):
            old = [old or label for old, label in zip(self._old_labels, labels, strict=True)]
            identities += (_identity(day, old, result) for day in moment.days if old != labels)
        if any(map(_MARKED, sides)):  # which earlier releases kept
            as_written = [side.who.written_label for side in sides]
            identities += [_identity(day, as_written, result) for day in moment.days]
        row_id, details = row(self._id), ""
        if row_id:
            verdicts = [name_key(row(column)) for column in self.deciding]
            verdicts += [side.who.written_label for side in sides if side.outcome]
            details = "|".join(sorted(filter(None, verdicts)))
        return Found(
            row.number, request, identities, labels, totals, winner, row_id, details, undated
        )

    def _result(
        self, row: Row, sides: list[SideScore], totals: Totals
    ) -> tuple[Totals, int | None, list[int]]:
        """Return the totals that count, the winner, and the sides that forfeited."""
        named = self._named_winner(row, sides)
        if self._is_winners_first and named == 1:
            totals = totals[::-1]
            warning = "Every score has its higher figure first, so that was taken as the winner's."
            self._warnings.add("winner_score_first", warning, row.number)
        elif self._is_winners_first and named is None and sides[0].column != sides[1].column:
            raise invalid("The scores are the winner's and the loser's, but who won?", row.number)
        ahead = _leader(totals) if named is None else named
        out = self._forfeits(row, sides, ahead)
        if self._forfeit_score and set(totals) <= set(self._forfeit_score):
            high, low = self._forfeit_score
            if totals.count(high) <= 1:
                out = out or [at for at, total in enumerate(totals) if total == low]
                totals = [None] * len(sides)
        if len(out) == len(sides):
            warning = "A game was read as a forfeit by every side, and so as a loss for each."
            self._warnings.add("double_forfeits", warning, row.number)
        if out:
            return totals, _leader(totals, out) if named is None or named in out else named, out
        if None in totals and (named is None or set(totals) != {None}):
            missing = sides[totals.index(None)]
            cause = "This score is missing. If the row is no game, delete it."
            raise invalid(cause, missing.row.number, missing.column)
        if None not in totals:
            self._check_totals(row, totals, named)
        elif self._has_scores and self._winner:
            warning = "A game has a winner but no scores. It counts as a win, and in no average."
            self._warnings.add("scores_missing", warning, row.number)
        return totals, ahead, []

    def _named_winner(self, row: Row, sides: list[SideScore]) -> int | None:
        """Return the side that some cell says won, whatever the scores."""
        if sides[0].owner == WINNING:
            return 0
        if not (self.deciding or any(map(_OUTCOME, sides))):
            return None
        won = [at for at, side in enumerate(sides) if side.outcome == cells.WON]
        left = [at for at, side in enumerate(sides) if side.outcome != cells.LOST]
        if len(won) > 1 or not left:
            raise invalid("Exactly one side of a game wins.", row.number, sides[-1].column)
        if won or len(left) == 1:
            return (won or left)[0]
        for column in filter(None, (self._winner, self._outcome, self._loser)):
            text = row(column)
            is_empty = cells.is_no_score(text) and column != self._outcome
            if is_empty and self._find(text, sides) is None:
                continue
            is_spare = cells.is_sheet_error(text) and any(s.total is not None for s in sides)
            if text and not is_spare:
                return self._winner_in(row, column, sides)
        return None

    def _winner_in(self, row: Row, column: Column | None, sides: list[SideScore]) -> int | None:
        cells.check_no_error(row, column)
        text = row(column)
        if column == self._outcome or (cells.as_outcome(text) and self._find(text, sides) is None):
            outcome = cells.read_outcome(row, column)
            return None if len(sides) > 2 or outcome is None else int(outcome != cells.WON)
        side = self._require(text, row, column, sides)
        return side if column == self._winner else 1 - side if len(sides) == 2 else None

    def _forfeits(self, row: Row, sides: list[SideScore], ahead: int | None) -> list[int]:
        if not (self._forfeit or self._status or any(map(_OUTCOME, sides))):
            return []
        cells.check_no_error(row, column := self._forfeit)
        word = cells.plain(text := row(column)).casefold()
        if word in cells.NO:
            if out := [at for at, side in enumerate(sides) if side.outcome == cells.FORFEITED]:
                return out
            if not (self._status and cells.as_outcome(row(self._status)) == cells.FORFEITED):
                return []
            word, column = "yes", self._status
        elif not text.isdecimal() and (named := self._find(text, sides)) is not None:
            return [named]
        if word in _EVERYONE:
            return list(range(len(sides)))
        if word not in cells.YES and word != "forfeit":
            return sorted(
                {self._require(part.strip(), row, column, sides) for part in text.split(" | ")}
            )
        if ahead is None:
            cause = "No score or winner shows who forfeited. Name the side here, or write both."
            raise invalid(cause, row.number, column)
        return [at for at in range(len(sides)) if at != ahead]

    def _require(self, text: str, row: Row, column: Column | None, sides: list[SideScore]) -> int:
        if (found := self._find(text, sides)) is None:
            cause = (
                f"{quoted(text)} is not {series((quoted(side.who.label) for side in sides), 'or')}."
            )
            raise invalid(cause, row.number, column)
        return found

    def _find(self, text: str, sides: list[SideScore]) -> int | None:
        """Return the side that a cell points at: by its name or a player's, or as "Home" or "2"."""
        if not (name := unescape_cell(text)):
            return None
        labels = [side.who.written_label for side in sides]
        if labels.count(name) == 1:
            return labels.index(name)
        if (keys := list(map(name_key, labels))).count(name_key(name)) == 1:
            return keys.index(name_key(name))
        name = self.sides.without_mark(name)
        people = set(map(name_key, cells.players_in(name)))
        fits = [side_identity(s.who.label) == side_identity(name) for s in sides]
        fits = fits if any(fits) else [people <= set(map(name_key, s.who.players)) for s in sides]
        if not any(fits):
            meant = read_heading(Column(0, text)).mark or name_key(name)
            if self._reading.description.side_marks:
                meant = str(cells.as_side_number(name) or meant)
            fits = [meant in self._marks(side.owner) for side in sides]
        if not any(fits) and (verdict := _VERDICT.fullmatch(name[:200])):
            return self._find(verdict[1], sides)
        return fits.index(True) if fits.count(True) == 1 else None

    def _marks(self, owner: str) -> set[str]:
        """Return the ways to point at a side: its headings, an initial, or its place in the row."""
        roles = self._reading.description.roles
        columns = [column for column, role in roles.items() if role.owner == owner]
        order = list(dict.fromkeys(role.owner for role in roles.values() if role.owner))
        marks = {name_key(column.heading) for column in columns}
        if columns and (mark := read_heading(columns[0]).side):
            marks |= {mark, mark[0], *["them"] * (mark == "opponent")}
        elif any(read_heading(column).side == "opponent" for column in roles):
            marks.add("us")
        if owner.startswith("side") and (
            owner not in order or owner == side_owner(order.index(owner) + 1)
        ):
            marks.add(owner.split()[1])
        return marks

    def _check_totals(self, row: Row, totals: Totals, named: int | None) -> None:
        best = _leader(totals)
        if best is None and named is None:
            cause = "The top scores are level, and Spades has no draws. "
            if any(totals):
                raise invalid(cause + 'Add a "Winner" column.', row.number)
            hint = (
                "If it was not played, empty them. If both sides forfeited, use forfeit_score=1-0."
            )
            raise invalid(cause + hint, row.number)
        if named is not None and best not in (None, named):
            warning = "A game's winner does not have the highest score; it was kept as the winner."
            self._warnings.add("winner_scored_less", warning, row.number)
        usual = self._reading.description.usual_best
        if (
            usual
            and best is not None
            and totals[best] not in usual
            and max(filter(None, totals), default=0) > 1
        ):
            warning = (
                f"A game won with {totals[best]} is unlike the others. It was imported, but check "
                "that it is a whole game, and rightly typed."
            )
            self._warnings.add("unusual_scores", warning, row.number)
        if set(totals) == {0, 1}:
            warning = (
                "A score of 1-0 was read as a game that was played. "
                "If it stands for a forfeit, import with forfeit_score=1-0."
            )
            self._warnings.add("possible_forfeits", warning, row.number, "forfeit_score")

    def _read_note(self, row: Row) -> str | None:
        if not (text := row(self._note)) or cells.is_sheet_error(text):
            return None
        try:
            return read_note(unescape_cell(text), ())
        except Refusal as refusal:
            raise invalid(refusal.detail, row.number, self._note) from None


def _identity(day: str, labels: Sequence[str], result: Sequence[object]) -> Identity:
    pairs = sorted(zip(map(side_identity, labels), result, strict=True), key=itemgetter(0))
    sides, figures = zip(*pairs, strict=True)
    return (day, sides), figures


def _leader(totals: Totals, out: Sequence[int] = ()) -> int | None:
    """Return the side with most points; None if the lead is shared, or every side is out."""
    if len(totals) == 2 and not out:
        first, second = totals[0] or 0, totals[1] or 0
        return None if first == second else int(second > first)
    left = {side: total or 0 for side, total in enumerate(totals) if side not in out}
    most = max(left.values(), default=0)
    best = [side for side, total in left.items() if total == most]
    return best[0] if len(best) == 1 else None


def _read_forfeit_score(text: str | None) -> tuple[int, int] | None:
    """Return the score of the side that came, and of the side that did not."""
    if text is None:
        return None
    scores = cells.as_result(text.strip())
    if scores is None or scores[0] == scores[1]:
        detail = f'forfeit_score must be two different scores, like "1-0", not {quoted(text)}.'
        raise Refusal("out_of_range", detail, ("forfeit_score",))
    return max(scores[:2]), min(scores[:2])
