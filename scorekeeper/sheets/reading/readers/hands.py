"""Reads a sheet of bids and tricks. Its games are scored here, to check them row by row."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.game.game import IN_PROGRESS, Game
from scorekeeper.game.requests import NewGame, PlayedHand, PlayerDetails, SeatReport, SideDetails
from scorekeeper.game.setup import new_game
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.league.roster import name_key
from scorekeeper.league.settings import with_league_rules
from scorekeeper.rules.hand import Ruling, Substitution
from scorekeeper.rules.settlement import DELETED, OPEN, SCORED, VOID
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.description import NAME_FIELDS, PLAY_FIELDS
from scorekeeper.sheets.reading.duplicates import side_identity
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.options import HANDS
from scorekeeper.sheets.reading.readers.date_column import DateReader
from scorekeeper.sheets.reading.readers.hand_rows import (
    HandRows,
    join_rows,
    read_list,
    read_rules,
    read_status,
)
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.rows import Row

_EXTRAS = ("dealer", "status", "rulings", "substitutions", "variant", "preset", "rules")
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # only for the trial scoring
_USUAL_BOARD = 4
Columns = dict[str, Column]  # of one seat or side, by field


class Hands:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._warnings, description = reading, reading.warnings, reading.description
        self._source = reading.rows()
        if description.rows != HANDS:
            description, self._source = join_rows(reading)
        self._description, self.dates = description, DateReader(reading)
        self._rows = HandRows(reading, description)
        self._extras = {field: description.column(field) for field in _EXTRAS}
        self._seats, self._sides = (
            {
                owner: {r.field: c for c, r in description.roles.items() if r.owner == owner}
                for owner in description.owners(level)
            }
            for level in ("seat", "side")
        )

    def games(self) -> Iterator[Found]:
        with self._reading.faults:
            for rows in self._rows.games(self._source):
                with self._reading.faults:
                    yield self._game(rows)

    def _game(self, rows: list[Row]) -> Found:
        first, hands = rows[0], rows[self._rows.is_start(rows[0]) :]
        moment = self.dates.read(first)
        self.dates.warn_if_future(moment, first)
        request, is_named = self._request(first)
        preset = first(self._extras["preset"]) or self._reading.options.preset
        names = [player.name or "" for player in request.players]
        dealer = self._dealer(hands[0] if hands else first, names)
        try:
            request = replace(request, played_at=moment.played_at, first_dealer=dealer)
            request = self._with_hands(
                with_league_rules(self._reading.settings, request, preset), hands
            )
            game = new_game(GameId(""), request, _UNDATED)
        except Refusal as refusal:
            raise self._at_its_cell(refusal, first, hands) from None
        self._compare(game, first, hands)
        now, setup = game.state, game.record.setup
        league_request = LeagueGameRequest(
            players=[SeatRequest(name=name) for name in names if is_named],
            sides=[SideRequest(team_name=side.name or None) for side in setup.sides],
            played_at=moment.played_at,
            game=request,
            preset=request.preset,
        )
        labels = [setup.side_name(side) for side in range(len(now.totals))]
        players, plays = sorted(map(name_key, setup.players)), _plays(game)
        identities = [([day, players], plays) for day in moment.days]
        row_id = first(self._description.export_id_column or self._description.column("game"))
        # The identity leaves out who had which cards, so that is checked beside it.
        figures = [
            [*map(str, h.seat_bids + h.side_bids), *h.side_tricks] for h in game.record.hands
        ]
        details = str(figures)
        totals, winner = now.totals, now.winner
        return Found(
            first.number, league_request, identities, labels, totals, winner, row_id, details
        )

    def _request(self, first: Row) -> tuple[NewGame, bool]:
        """Return the game without its hands, and whether its players' names are real ones."""
        sides = [self._name(first, *side) for side in self._sides.items()]
        variant = first(self._extras["variant"]) or self._reading.options.variant
        people = VARIANTS[variant].people if variant in VARIANTS else None
        seats = list(self._seats.items())
        seats = seats[:people] if variant in VARIANTS and VARIANTS[variant].has_dummy else seats
        names = [self._name(first, *seat) or f"Player {at + 1}" for at, seat in enumerate(seats)]
        is_named = bool(names)
        if not names:
            lineups = [
                cells.players_in(name) if "&" in name else cells.partners_in(name) for name in sides
            ]
            size = max(2, people // len(sides) if people else min(map(len, lineups)))
            if not (is_named := all(len(lineup) == size for lineup in lineups)):
                lineups = [tuple(f"{s[:70]} {n + 1}".strip() for n in range(size)) for s in sides]
            names = [name for turn in zip(*lineups, strict=True) for name in turn]
            fitting = (
                v for v in VARIANTS.values() if (v.people, len(v.sides)) == (len(names), len(sides))
            )
            variant = variant or (next((v.name for v in fitting), None) if len(names) > 4 else None)
        request = NewGame(
            players=[PlayerDetails(name=name) for name in names],
            sides=[self._side(first, at, name, names) for at, name in enumerate(sides)],
            rules=read_rules(first, self._extras["rules"]),
            variant=variant,
        )
        return request, is_named

    def _name(self, row: Row, owner: str, columns: Columns) -> str:
        if column := next(filter(None, map(columns.get, NAME_FIELDS)), None):
            name = cells.read_name_cell(row, column)
            if not name and any(field in columns for field in PLAY_FIELDS):
                raise invalid("A game's first row must name who played.", row.number, column)
            return name
        name = self._description.names.get(owner, "")
        return name and cells.read_heading_name(row, next(iter(columns.values())), name)

    def _side(self, first: Row, at: int, name: str, players: list[str]) -> SideDetails:
        theirs = " & ".join(players[at :: len(self._sides)])
        side = SideDetails(
            at, name if name and side_identity(name) != side_identity(theirs) else None
        )
        if not self._rows.is_start(first):
            return side
        columns = list(self._sides.values())[at]
        total = cells.read_number(first, columns.get("total") or columns.get("score"), "A total")
        bags = cells.read_number(first, columns.get("bags"), "Bags")
        return replace(side, starting_total=total, starting_bags=bags)

    def _with_hands(self, request: NewGame, rows: list[Row]) -> NewGame:
        names = [player.name or "" for player in request.players]
        hands = [self._hand(row, names, request) for row in rows]
        reports = [*hands[0].seats, *hands[0].sides] if hands and not hands[0].status else []
        has_tricks = any(report.tricks is not None for report in reports)
        if has_tricks and all(report.bid is None for report in reports):
            if not new_game(
                GameId(""), request, _UNDATED
            ).record.setup.rules.first_hand_bids_itself:
                warning = "A first hand has no bids, so each side's tricks were taken as its bid."
                self._warnings.add("first_hand_bids_itself", warning, rows[0].number)
            request = replace(request, rules={**request.rules, "first_hand_bids_itself": True})
        return replace(request, hands=hands)

    def _hand(self, row: Row, names: list[str], request: NewGame) -> PlayedHand:
        status = read_status(row, self._extras["status"])
        seats, sides = (
            [_report(row, at, columns, request) for at, columns in enumerate(level.values())]
            for level in (self._seats, self._sides)
        )
        hand = PlayedHand(
            seats=seats,
            sides=sides,
            dealer=self._dealer(row, names),
            status=status,
            # They were played, so those after the game's end are kept, and warned of.
            stands=True,
            rulings=read_list(row, self._extras["rulings"], list[Ruling]),
            substitutions=read_list(row, self._extras["substitutions"], list[Substitution]),
        )
        return replace(hand, seats=(), sides=()) if status == DELETED else hand

    def _dealer(self, row: Row, names: list[str]) -> int | None:
        if not (text := row(self._extras["dealer"])):
            return None
        keys, key = list(map(name_key, names)), name_key(unescape_cell(text))
        if key in keys:
            return keys.index(key)
        if numbered := re.search(r"\(seat ([1-9])\)$", text):
            return int(numbered[1]) - 1
        warning = "A dealer who is not one of the players was left out."
        self._warnings.add("dealer_ignored", warning, row.number)
        return None

    def _at_its_cell(self, refusal: Refusal, first: Row, hands: list[Row]) -> Refusal:
        """Return a refusal of the game as one of the row and column that caused it."""
        if refusal.code == "invalid_row":
            return refusal
        row, path = first, refusal.faults[0].path if refusal.faults else ()
        if len(path) > 1 and path[0] == "hands":
            row, path = hands[int(path[1])], path[2:]
        elif numbered := re.match(r"Hand (\d+): ", refusal.detail):
            row = hands[int(numbered[1]) - 1]
        match path:
            case ("seats" | "sides" as level, int(position), str(field), *_):
                owners = list((self._seats if level == "seats" else self._sides).values())
                own = owners[position] if position < len(owners) else {}
                column = next(filter(None, map(own.get, (field, *PLAY_FIELDS[2:]))), None)
            case _:
                fields = [*path[:1], *(fault.path[0] for fault in refusal.faults if fault.path)]
                column = next((self._extras[field] for field in _EXTRAS if field in fields), None)
        return invalid(re.sub(r"^Hand \d+: ", "", refusal.detail), row.number, column)

    def _compare(self, game: Game, first: Row, hands: list[Row]) -> None:
        """Warn where the sheet differs from the game that its bids and tricks score to."""
        setup, warn = game.record.setup, self._warnings.add
        rules = f"the rules used ({setup.preset}, to {setup.rules.target})"
        for row, state in zip(hands, game.hand_states, strict=True):
            if state.status == VOID:
                warning = f"A hand comes after its game had ended by {rules}, and does not count."
                warn("hands_after_the_end", warning, row.number, "preset")
            elif state.status in OPEN and row is not hands[-1]:
                warn("hand_incomplete", "A hand lacks bids or tricks.", row.number)
        if game.status == IN_PROGRESS:
            warning = f"A game has not ended by {rules}, so it is not in the standings."
            warn("game_unfinished", warning, first.number, "preset")
        are_alone = len(game.state.totals) == len(self._seats)
        for level in (self._sides, self._seats if are_alone else {}):
            for side, columns in zip(range(len(setup.sides)), level.values(), strict=False):
                for column in filter(None, map(columns.get, ("score", "total", "points"))):
                    self._compare_scores(game, hands, side, column)

    def _compare_scores(self, game: Game, hands: list[Row], side: int, column: Column) -> None:
        """Check a column that may hold either each hand's points or the running total."""
        for at, (row, state) in enumerate(zip(hands, game.hand_states, strict=True)):
            total, written = state.after.totals[side], cells.as_number(row(column))
            points = total - game.before(at).totals[side]
            if state.status == SCORED and written not in (None, total, points):
                warning = (
                    f"The sheet has {written} under {quoted(column.heading)} where the bids and "
                    f"tricks score {points}, for a total of {total}. The bids and tricks count."
                )
                self._warnings.add("score_differs", warning, row.number, "preset")
                return


def _report(row: Row, position: int, columns: Columns, request: NewGame) -> SeatReport:
    bid_column, tricks_column = columns.get("bid"), columns.get("tricks")
    bid_text, tricks_text = row(bid_column), row(tricks_column)
    if both := columns.get("bid and tricks") or columns.get("tricks and bid"):
        bid_column = tricks_column = both
        parts = cells.as_play(row(both)) or (row(both), "")
        bid_text, tricks_text = parts[::-1] if "tricks and bid" in columns and parts[1] else parts
    if (bid := cells.as_bid(bid_text)) is None:
        cells.check_no_error(row, bid_column)
        cause = (
            f'A bid must be a number, "nil", "blind nil" or like "blind 6", not {quoted(bid_text)}.'
        )
        raise invalid(cause, row.number, bid_column)
    if bid[0] == cells.BOARD:
        rules = new_game(GameId(""), request, _UNDATED).record.setup.rules
        bid = None, rules.min_side_bid or _USUAL_BOARD
    return SeatReport(position, *bid, cells.read_number(row, tricks_column, "Tricks", tricks_text))


def _plays(game: Game) -> list[object]:
    """Return each hand's contracts and tricks, whichever side is first and whatever the rules."""
    return [
        sorted(
            [bid.tricks if bid else -1, -1 if tricks is None else tricks]
            for bid, tricks in zip(hand.side_bids, hand.side_tricks, strict=True)
        )
        for hand in game.record.hands
    ]
