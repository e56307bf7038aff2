"""Stores the large games, league and seasons that `neighbours` sends its requests to.

They are made in this process, and in bulk, since one request for each would take many minutes.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from benchmarks import workloads
from scorekeeper.app import create_app
from scorekeeper.common.gzipped import pack
from scorekeeper.common.ids import GameId
from scorekeeper.common.text import MAX_NOTE_LENGTH
from scorekeeper.config import Settings
from scorekeeper.game.events import Change, Patch, Placement, new_creation
from scorekeeper.game.game import MAX_CHANGES, Game, score_remaining_hands
from scorekeeper.game.rulings import MAX_RULINGS
from scorekeeper.league.final_scores import new_final_score
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.roster_editor import MAX_MEMBERS, RosterEditor
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.game_tags import season_ref_of
from scorekeeper.season.plan import MAX_ENTRIES, MAX_LEAGUE_FIXTURES, MAX_SEASONS
from scorekeeper.season.season import Entry, Season, SeasonUpdate, SignUp
from scorekeeper.service.backend import Backend, new_game_id, new_id, now
from scorekeeper.service.games.write import MAX_GAME_BYTES
from scorekeeper.service.leagues.write import LeagueWrite, own_write
from scorekeeper.service.seasons.write import open_season
from scorekeeper.service.webhooks.admin import MAX_WEBHOOKS
from scorekeeper.store import games, league_games, seasons
from scorekeeper.store.games import MAX_CACHED_BYTES, Event
from scorekeeper.store.league_games import StoredGame
from scorekeeper.store.tables import events

Json = dict[str, Any]
SPARE = 10  # left under a limit, for the requests that add one more
CLOSED = {"name": "Open", "format": "open", "starts_at": "2000-01-01T00:00Z", "closed": True}


class Size(NamedTuple):
    """The usual size is that of a busy club. Ten times that reaches the limits."""

    times: int
    games: int  # in the large league, beside those of its seasons

    def up_to(self, limit: int) -> int:
        """Return a tenth of a limit for each time, and never more than the limit."""
        return min(limit, limit * self.times // 10)


def note(seed: int, length: int = MAX_NOTE_LENGTH) -> str:
    """Return text of four bytes to a character, which does not compress well."""
    return "".join(map(chr, Random(seed).choices(range(0x20000, 0x2A000), k=length)))


def refereed_hand(path: str, number: int) -> list[Json]:
    """Return a hand's writes for a batch. Each seat holds a suit, and the leader has the spades."""
    leader, at = (number - 1) % 4, f"{path}/hands/{number}"
    bids = [{"bid": 9 if seat == leader else 1} for seat in range(4)]
    writes = [{"method": "PUT", "path": at, "body": {"seats": bids}}]
    for trick, rank in enumerate("AKQJT98765432", 1):
        body = {"cards": [rank + suit for suit in "SHDC"]}
        writes.append({"method": "PUT", "path": f"{at}/tricks/{trick}", "body": body})
    return writes


class Made(NamedTuple):
    """A game or a league, with its strongest token."""

    id: str
    token: str


class League(NamedTuple):
    id: str
    token: str
    players: list[str]
    teams: list[str]  # the first of them have played, and each lists two of the first players
    round_robin: str  # a season that has been played but for its last two rounds


class LargeThings:
    """Makes things in a database that has been migrated."""

    def __init__(self, database_url: str, size: Size) -> None:
        # Nothing in this process posts a webhook's messages, and the server has webhooks off.
        quiet: Json = {"rate_limit": 0, "request_log": False, "webhook_hosts": ("127.0.0.1",)}
        app = create_app(Settings(database_url=database_url, **quiet))
        self.backend: Backend = app.extensions["scorekeeper"]
        self.size, self._client = size, app.test_client()

    def call(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        answer = self._client.open(path, method=method, json=body, headers=headers)
        assert answer.status_code < 300, f"{method} {path}: {answer.text}"
        return answer.json

    def game(self, body: Json) -> Made:
        made = self.call("POST", "/v1/games", body)
        return Made(made["id"], made["tokens"]["score"])

    def largest_game(
        self, is_for_two: bool = False, most_bytes: int = MAX_GAME_BYTES
    ) -> tuple[Made, int]:
        """Store a game with the most hands and bytes, and return it with its next hand's number."""
        body = workloads.game(0, {"bag_limit": 0})
        if is_for_two:
            hands = [{"seats": [{"bid": 5, "tricks": 6}, {"bid": 5, "tricks": 7}]}] * 4
            made = self.game(body | {"players": body["players"][:2], "hands": hands})
        else:
            body["rules"] |= {"nil_pass": 2, "misdeal": "no_spades"}
            made = self.game(body)
            path = f"/v1/games/{made.id}"
            writes = [write for number in (1, 2, 3, 4) for write in refereed_hand(path, number)]
            self.call("POST", f"{path}/batch", {"writes": writes}, made.token)
        game, count = self._load(made), self.size.up_to(MAX_HANDS) - SPARE // 2
        first_four, each = game.record.hands, MAX_RULINGS * most_bytes // MAX_GAME_BYTES

        def with_notes(length: int, count: int) -> Game:
            rulings = [Ruling("points", 0, points=1, note=note(n, length)) for n in range(100)]

            def hand(at: int) -> Hand:
                own = tuple(rulings[at % 5 * MAX_RULINGS :][:each])
                return replace(first_four[at % 4], number=at + 1, rulings=own)

            record = replace(game.record, hands=tuple(map(hand, range(count))))
            return score_remaining_hands(Game(game.id, count + 1, count + 1, record))

        # What a hand takes grows in step with its notes, so two trials say how long they can be.
        short, long = (len(with_notes(length, 4).hand_views[-1]) for length in (1, 101))
        length = (most_bytes // MAX_HANDS - short) * 100 // (long - short)
        self._replace_log(with_notes(min(length, MAX_NOTE_LENGTH), count))
        return made, count + 1

    def fill_row(self, game_id: str) -> None:
        """Give a game of four, which has no hand yet, nearly as much as its row may cache."""
        game = self._load(Made(game_id, ""))
        hand = self._load(self.game(workloads.game(1))).record.hands[0]
        rulings = tuple(Ruling("points", 0, points=1, note=note(n)) for n in range(MAX_RULINGS))
        setup = replace(game.record.setup, rules=replace(game.record.setup.rules, target=100_000))

        def with_hands(count: int) -> Game:
            hands = (
                replace(hand, number=n + 1, dealer=n % 4, rulings=rulings) for n in range(count)
            )
            record = replace(game.record, setup=setup, hands=tuple(hands))
            return score_remaining_hands(Game(game.id, count + 1, count + 1, record))

        self._replace_log(with_hands(MAX_CACHED_BYTES // (with_hands(1).size + 100)))

    def _load(self, made: Made) -> Game:
        with self.backend.database.reading() as connection:
            row = games.whole_row(connection, GameId(made.id))
            assert row
            return games.game_of(connection, row)

    def _replace_log(self, game: Game) -> None:
        """Save a game as one that was begun empty, and was then given a hand at a time."""
        changes = [new_creation(replace(game.record, hands=()))]
        for at, hand in enumerate(game.record.hands):
            patch = Patch(hands=(Placement(hand.number, at, hand),))
            inverse = Patch(hands=(Placement(hand.number),))
            changes.append(Change("hand_recorded", patch, inverse, previous=at and at + 1))
        with self.backend.database.writing() as connection:
            connection.execute(events.delete().where(events.c.game_id == game.id))
            for version, change in enumerate(changes, 1):
                games.append_event(connection, game.id, Event(version, now(), "score", change))
            games.save_game(connection, game)

    def longest_history(self) -> Made:
        """Store a short game whose first hand has been corrected as often as it may be."""
        made = self.game(workloads.game(2))
        game, last = self._load(made), self.size.up_to(MAX_CHANGES) - SPARE
        patch = Patch(hands=(Placement(1, 0, game.record.hands[0]),))
        change = pack(json.encode(Change("hand_corrected", patch, patch)))
        row = {"game_id": game.id, "at": 0, "role": "score", "change": "", "gzipped_change": change}
        for first in range(2, last + 1, 5_000):
            rows = [row | {"version": n} for n in range(first, min(first + 5_000, last + 1))]
            with self.backend.database.writing() as connection:
                connection.execute(events.insert(), rows)
        with self.backend.database.writing() as connection:
            games.save_game(connection, replace(game, version=last, undoable=last))
        return made

    def longest_series(self, length: int) -> Made:
        """Store a chain of rematches, and return the last."""
        body = workloads.game(workloads.HANDS)
        first, last = self._load(self.game(body)), self.game(body)
        ids = [*(new_game_id() for _ in range(length - 1)), last.id]
        with self.backend.database.writing() as connection:
            for game_id, rematch_id in pairwise(ids):
                games.insert_game(connection, replace(first, id=GameId(game_id)))
                games.update_game(connection, GameId(game_id), rematch_id=rematch_id)
        return last

    def empty_league(self) -> Made:
        made = self.call("POST", "/v1/leagues", {"name": "League"})
        return Made(made["id"], made["tokens"]["admin"])

    @cached_property
    def league(self) -> League:
        """The league with the most members, seasons and webhooks, and many games."""
        size = self.size
        league = self.league_of_matches(1, size.up_to(MAX_MEMBERS) - 3 * SPARE, size.games)
        path = f"/v1/leagues/{league.id}"
        closed = self.season(league, CLOSED)
        short = self.season(league, {"name": "Open", "format": "open"})
        with self.backend.database.writing() as connection:
            for number in range(4, size.up_to(MAX_SEASONS) - SPARE):
                stored = seasons.find_season(
                    connection, league.id, short if number % 20 else closed
                )
                assert stored
                copy = replace(stored, id=new_id("s"), number=number)
                seasons.insert_season(connection, league.id, copy)
        for _ in range(MAX_WEBHOOKS):
            self.call("POST", f"{path}/webhooks", {"url": "http://127.0.0.1/"}, league.token)
        return league

    def league_of_matches(self, best_of: int, members: int = 200, results: int = 0) -> League:
        """Store a league whose round robin has the most fixtures, each match played to the end."""
        league = self.league_of_members(members, results)
        stage = self.round_robin_stage(league) | {"best_of": best_of}
        league = league._replace(round_robin=self.season(league, stage))
        self.play(league, league.round_robin, rounds_left=2)
        return league

    def league_of_members(self, members: int, results: int = 0) -> League:
        """Store a league with this many players and as many teams, and no season."""
        made = self.empty_league()
        with own_write(self.backend, made.id, "admin") as write:
            editor = write.roster_editor
            players = [editor.add_player(f"Player {n}").id for n in range(members)]
            pairs = (
                [players[2 * n % members], players[(2 * n + 1) % members]] for n in range(members)
            )
            teams = [editor.add_team(f"Team {n}", pair).id for n, pair in enumerate(pairs)]
            rng, active = Random(1), teams[: self.size.up_to(250) + SPARE]
            played = (
                _final_score(editor, rng.sample(active, 2), rng.randint(0, 499), hour=n)
                for n in range(results)
            )
            _insert(write, list(played))
        return League(made.id, made.token, [*players], [*teams], "")

    def league_of_seasons(self, entrants: int) -> League:
        """Store a league with as many round robins of these teams as it may have, all unplayed."""
        league = self.league_of_members(entrants + SPARE)
        stage = self.round_robin_stage(league) | {"entrants": league.teams[:entrants]}
        first = self.season(league, stage)
        with self.backend.database.writing() as connection:
            stored = seasons.find_season(connection, league.id, first)
            assert stored
            columns = seasons.columns_of(stored)
            most = min(MAX_SEASONS, MAX_LEAGUE_FIXTURES // stored.season.size)
            for number in range(2, self.size.up_to(most) + 1):
                copy = replace(stored, id=new_id("s"), number=number)
                seasons.insert_season(connection, league.id, copy, columns)
        return league

    def round_robin_stage(self, league: League) -> Json:
        teams = league.teams[: max(30, self.size.up_to(98))]
        timed = {"starts_at": "2030-01-01T19:00Z", "minutes_between_rounds": 60}
        return {"name": "Weeks", "format": "round_robin", "entrants": teams, **timed}

    def season(self, league: League, *stages: Json) -> str:
        body = {"name": "Season", "stages": stages}
        return str(self.call("POST", f"/v1/leagues/{league.id}/seasons", body, league.token)["id"])

    def play(self, league: League, season_id: str, rounds_left: int = 0) -> None:
        """Give a result to each fixture of a season's first stage, but for its last rounds."""
        with own_write(self.backend, league.id, "admin") as write:
            season = open_season(write, season_id)
            stage, played = season.season.stages[0], []

            def with_result(fixture: Fixture) -> Fixture:
                if fixture.round > stage.last_round - rounds_left or not fixture.awaits_result:
                    return fixture
                season_ref = season_ref_of(season_id, stage, fixture)
                own = [
                    _final_score(
                        write.roster_editor,
                        fixture.entrants,
                        400 + 200 * ((fixture.number + n) % 2),
                    ).with_result(season_ref=season_ref)
                    for n in range(fixture.best_of)
                ]
                played.extend(own)
                return fixture.with_games(tuple(map(fixture_game_of, own)))

            new = replace(stage, fixtures=tuple(map(with_result, stage.fixtures)))
            _insert(write, played)
            season.apply(SeasonUpdate(season.season.with_stage(new), ()))

    def fill_sign_up(self, league: League, season_id: str) -> None:
        """Give a season the most entries, all present, and each with two players and a note."""
        entries = tuple(
            Entry(n, f"Entry {n}", now(), (f"Ada {n}", f"Cy {n}"), note(n), present=True)
            for n in range(1, self.size.up_to(MAX_ENTRIES) - 1)
        )
        with own_write(self.backend, league.id, "admin") as write:
            season = open_season(write, season_id)
            sign_up = SignUp(entries=entries, entries_made=len(entries))
            filled: Season = replace(season.season, sign_up=sign_up)
            season.apply(SeasonUpdate(filled, ()))


def _final_score(
    editor: RosterEditor, teams: Sequence[Any], total: int, hour: int = 0
) -> LeagueGame:
    """Build a game in which the first team scores 500, and the second scores `total`."""
    sides = [SideRequest(0, teams[0], final_total=500), SideRequest(1, teams[1], final_total=total)]
    played_at = datetime(2000, 1, 2, tzinfo=UTC) + timedelta(hours=hour)
    return new_final_score(new_game_id(), 0, LeagueGameRequest(sides=sides), editor, played_at)


def _insert(write: LeagueWrite, new: Sequence[LeagueGame]) -> None:
    first = league_games.last_number(write.connection, write.id) + 1
    rows = [StoredGame(game.with_result(number=n), None) for n, game in enumerate(new, first)]
    if rows:
        league_games.insert_games(write.connection, write.id, rows, write.row.version + 1)
