"""A hand-by-hand sheet: one row a hand. Its games are scored here, to check them row by row."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.game.requests import NewGame, PlayedHand, PlayerDetails, SeatReport, SideDetails
from scorekeeper.game.setup import new_game
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.league.roster import name_key
from scorekeeper.league.settings import LeagueSettings, with_league_rules
from scorekeeper.rules.hand import Ruling, Substitution
from scorekeeper.rules.settlement import DELETED
from scorekeeper.sheets.reading import cells, hand_checks
from scorekeeper.sheets.reading.calendar import Calendar
from scorekeeper.sheets.reading.hand_columns import Owner, hand_columns
from scorekeeper.sheets.reading.hand_rows import HandRows
from scorekeeper.sheets.reading.layout import Found, Uses, day_of, side_identity, used
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.remarks import Faults, Warnings, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.settings import read_list, read_rules, read_status
from scorekeeper.sheets.reading.table import Table
from scorekeeper.sheets.shield import shielded

_EXTRAS = (
    *("date", "time", "dealer", "status", "rulings", "substitutions"),
    *("variant", "preset", "rules", "explanation"),
)
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # only for the trial scoring


class Hands:
    kind = "hands"

    def __init__(
        self, table: Table, options: Options, warnings: Warnings, charter: LeagueSettings
    ) -> None:
        self._options, self._warnings, self._charter = options, warnings, charter
        self._columns = hand_columns(table.header, options, warnings)
        self._rows = HandRows(table, self._columns, warnings)
        self._extras = {field: table.header.column(field) for field in _EXTRAS}
        self._id = table.header.game_id
        self.calendar = Calendar(table, options.date_order, warnings)

    @property
    def uses(self) -> Uses:
        uses = used((self._rows.game, "game"), (self._rows.hand, "hand"))
        uses |= used(*((column, field) for field, column in self._extras.items()))
        seats, sides = enumerate(self._columns.seats), self._columns.sides.items()
        for noun, owners in (("seat", seats), ("side", sides)):
            for at, owner in owners:
                uses |= {c: f"{noun} {at + 1} {field}" for field, c in owner.columns.items()}
        return uses

    def games(self, faults: Faults) -> Iterator[Found]:
        try:
            for rows in self._rows.games():
                try:
                    yield self._game(rows)
                except Refusal as refusal:
                    faults.add(refusal)
        except Refusal as refusal:
            faults.add(refusal)

    def _game(self, rows: list[Row]) -> Found:
        first, hands = rows[0], rows[self._rows.is_start(rows[0]) :]
        played_at = self.calendar.read(first)
        request, is_named = self._request(first, hands)
        preset = first(self._extras["preset"]) or self._options.preset
        try:
            request = with_league_rules(
                self._charter, replace(request, played_at=played_at), preset
            )
            game = new_game(GameId(""), request, _UNDATED)
        except Refusal as refusal:
            raise hand_checks.placed(refusal, first, hands, self._columns, self._extras) from None
        hand_checks.remark_on(game, first, hands, self._columns, self._warnings)
        submission = LeagueGameRequest(
            players=[SeatRequest(name=player.name) for player in request.players if is_named],
            sides=[SideRequest(team_name=side.name or None) for side in game.record.setup.sides],
            played_at=played_at,
            game=request,
            preset=request.preset,
        )
        now, setup = game.state, game.record.setup
        labels = [setup.side_name(side) for side in range(len(now.totals))]
        identity = [day_of(played_at), sorted(map(name_key, setup.players))], _plays(game)
        game_id = first(self._id)
        return Found(first.number, submission, identity, labels, now.totals, now.winner, game_id)

    def _request(self, first: Row, hands: list[Row]) -> tuple[NewGame, bool]:
        """Also whether the players' names are real, rather than made up from their sides'."""
        sides = {at: _name(first, side) for at, side in self._columns.sides.items()}
        variant = first(self._extras["variant"]) or self._options.variant
        seats = self._columns.seats[: 3 if variant == "three_player_dummy" else 4]
        names = [_name(first, seat) or f"Player {at + 1}" for at, seat in enumerate(seats)]
        is_named = bool(names)
        if not names:
            pairs = [cells.partners_in(sides[at]) for at in (0, 1)]
            if not (is_named := all(len(pair) == 2 for pair in pairs)):
                pairs = [tuple(f"{sides[at][:70]} {n}".strip() for n in "12") for at in (0, 1)]
            names = [pairs[0][0], pairs[1][0], pairs[0][1], pairs[1][1]]
        request = NewGame(
            players=[PlayerDetails(name=name) for name in names],
            sides=[self._side(first, at, name, names) for at, name in sides.items()],
            rules=read_rules(first, self._extras["rules"]),
            variant=variant,
            first_dealer=self._dealer(hands[0] if hands else first, names),
            hands=[self._hand(row, names) for row in hands],
        )
        return request, is_named

    def _side(self, first: Row, at: int, name: str, players: list[str]) -> SideDetails:
        owner = self._columns.sides[at]
        is_team = owner.first.named or "name" in owner.columns or not self._columns.seats
        theirs = " & ".join(players[at :: len(self._columns.sides)])
        own = side_identity(name) == side_identity(theirs)
        side = SideDetails(at, name if is_team and name and not own else None)
        if not self._rows.is_start(first):
            return side
        column = owner.columns.get("total") or owner.columns.get("score")
        total = cells.read_number(first, column, "A total")
        bags = cells.read_number(first, owner.columns.get("bags"), "Bags")
        return replace(side, starting_total=total, starting_bags=bags)

    def _hand(self, row: Row, names: list[str]) -> PlayedHand:
        status = read_status(row, self._extras["status"])
        hand = PlayedHand(
            seats=[_entry(row, *seat) for seat in enumerate(self._columns.seats)],
            sides=[_entry(row, *side) for side in self._columns.sides.items()],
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
        seat = hand_checks.seat_named(text, names)
        if seat is None:
            remark = "A dealer who is not one of the players was left out."
            self._warnings.add("dealer_ignored", remark, row.number)
        return seat


def _name(row: Row, owner: Owner) -> str:
    if column := owner.columns.get("name"):
        if name := cells.read_cell_name(row, column):
            return name
        if owner.plays:
            raise invalid("A game's first row must name who played.", row.number, column)
        return ""
    try:
        return owner.first.who and cells.tidy_name(shielded(owner.first.who))
    except Refusal as refusal:
        raise invalid(refusal.detail, row.number, owner.first.column) from None


def _entry(row: Row, place: int, owner: Owner) -> SeatReport:
    kind, bid = cells.read_bid(row, owner.columns.get("bid"))
    return SeatReport(
        place, kind, bid, cells.read_number(row, owner.columns.get("tricks"), "Tricks")
    )


def _plays(game: Game) -> list[object]:
    """Each hand's contracts and tricks, whichever side comes first and whatever the rules."""
    return [
        sorted(
            [bid.tricks if bid else -1, -1 if tricks is None else tricks]
            for bid, tricks in zip(hand.side_bids, hand.side_tricks, strict=True)
        )
        for hand in game.record.hands
    ]
