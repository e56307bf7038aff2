"""The sides of one game, as its cells give them: who played, and what they scored."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.sheets.escaping import escape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.description import NAME_FIELDS
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.options import TEAMS
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row


class SideScore(Struct):
    team: str
    players: tuple[str, ...]
    label: str  # its name as written
    row: Row
    owner: str = ""  # in the description
    column: Column | None = None  # of its score
    total: int | None = None
    outcome: str | None = None  # WON, LOST or FORFEITED, where a word stands for the score


class SideReader:
    def __init__(self, reading: Reading) -> None:
        self._description = description = reading.description
        self._options = reading.options
        self._both = description.column("both sides")
        self.names: dict[str, list[tuple[Column, str]]] = defaultdict(list)  # by owner
        for column, role in description.roles.items():
            if role.field in (*NAME_FIELDS, "name and score"):
                self.names[role.owner].append((column, role.field))
        self.name_columns = [c for names in self.names.values() for c, _ in names]
        self.name_columns += [self._both] if self._both else []

    def lineup(self, row: Row, owner: str) -> SideScore:
        """Read who played for a side: from its columns of names, or else from its heading."""
        if self._both:
            if not (matchup := cells.as_matchup(row(self._both))):
                cause = (
                    f'Name both sides here, like "Aces vs Kings"; not {quoted(row(self._both))}.'
                )
                raise invalid(cause, row.number, self._both)
            text = matchup[0] if owner.endswith("1") else matchup[1]
            return self.named(cells.read_name_cell(row, self._both, text), row, owner)
        if not (columns := self.names.get(owner)):
            return self._headed(row, owner)
        team, players, written = "", list[str](), list[str]()
        for column, field in columns:
            if field == "name and score":
                text, _ = cells.as_name_and_score(row(column)) or (row(column), "")
                return self.named(cells.read_name_cell(row, column, text), row, owner)
            if (name := cells.read_name_cell(row, column)) and field == "team":
                team = name
            elif name:
                players += cells.players_in(name) if field == "players" else [name]
                written.append(name)
        if not (team or players):
            raise invalid("This side has no name.", row.number, columns[0][0])
        if players and sorted(team.split(" & ")) == sorted(players):
            team = ""  # as our export names partners who are no team
        label = team or " & ".join(sorted(written) if len(written) > 2 else written)
        return SideScore(team, tuple(players), label, row, owner)

    def named(self, name: str, row: Row, owner: str = "", is_people: bool = False) -> SideScore:
        """Return a side known by one name, which is its players' if it reads like "Ada & Cy"."""
        asked = self._options.sides
        is_people = asked != TEAMS if asked else is_people or len(cells.partners_in(name)) == 2
        players = cells.players_in(name) if "," not in name else cells.partners_in(name)
        return SideScore("" if is_people else name, players if is_people else (), name, row, owner)

    def _headed(self, row: Row, owner: str) -> SideScore:
        description = self._description
        try:
            name = cells.tidy_name(escape_cell(description.names.get(owner, "Us")))
        except Refusal as refusal:
            column = description.column("score", owner=owner)
            raise invalid(refusal.detail, row.number, column) from None
        if description.names_are_players:
            return self.named(name, row, owner, True)
        return SideScore(name, (), name, row, owner)

    def pair_up(self, sides: list[SideScore]) -> list[SideScore]:
        """Join the players who share a score into sides, if that makes even sides."""
        variant = VARIANTS.get(self._options.variant or "")
        are_alone = all(len(side.players) == 1 and not side.team for side in sides)
        if len(sides) < 3 or not are_alone or (variant and not variant.has_partners):
            return sides
        is_expected = self._description.shares_scores
        # Where partners share a score, a 0 that nobody shares is someone who sat out.
        for players in (sides, [side for side in sides if side.total != 0] * is_expected):
            groups = defaultdict(list)
            for side in players:
                groups[side.total, side.outcome].append(side)
            sizes = {len(group) for group in groups.values()}
            is_sat_out = players is sides and is_expected and len(sides) > 4 and (0, None) in groups
            if len(groups) > 1 and sizes in ({2}, {3}) and not is_sat_out:
                return [joined(group) for group in groups.values()]
        if is_expected and len({(side.total, side.outcome) for side in sides}) < len(sides):
            scores = series(f"{side.label} {side.total or side.outcome or 0}" for side in sides[:8])
            cause = f"Partners share a score in this sheet, but these do not pair up: {scores}."
            raise invalid(cause, sides[0].row.number)
        return sides


def with_score(side: SideScore, column: Column | None, text: str | None = None) -> SideScore:
    """Fill in the side's total, or the word in its place, from a cell of its row."""
    text, side.column = side.row(column) if text is None else text, column
    if text.isdecimal() or not (cells.is_no_score(text) or (outcome := cells.as_outcome(text))):
        side.total = cells.read_number(side.row, column, "A score", text)
    elif not cells.is_no_score(text):
        side.outcome = outcome
    return side


def joined(partners: Sequence[SideScore]) -> SideScore:
    """Return one side made of its players' entries, which must agree on the score."""
    scored = [side for side in partners if side.total is not None or side.outcome] or partners
    if odd := next((side for side in scored if side.total != scored[0].total), None):
        cause = f"Partners must have the same score, but one has {scored[0].total}."
        raise invalid(cause, odd.row.number, odd.column)
    players = tuple({name_key(n): n for side in partners for n in side.players}.values())
    team = next((side.team for side in partners if side.team), "")
    label = team or " & ".join(sorted(players) if len(players) > 2 else players)
    return replace(scored[0], team=team, players=players, label=label)
