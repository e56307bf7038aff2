"""A season played out without a server. Teams are T1, T2 and so on; players P1, P2."""

from datetime import UTC, datetime
from functools import partial

import pytest
from msgspec import convert, json
from msgspec.structs import replace

from scorekeeper.league.roster import Member, Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.season import entrants, fixture_actions, stage_actions
from scorekeeper.season.fixtures import Dispute, FixtureGame
from scorekeeper.season.plan import Plan
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import apply_update
from scorekeeper.season.season import Season, SeasonUpdate, StoredSeason
from scorekeeper.season.views import SeasonView

NOW = datetime(2026, 3, 1, 19, tzinfo=UTC)


def slow_above(largest_quick, numbers):
    """The numbers as a test's parameters, with the larger ones marked as slow."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n > largest_quick)) for n in numbers]


def teams(last, first=1):
    return [f"T{number}" for number in range(first, last + 1)]


def players(last):
    return [f"P{number}" for number in range(1, last + 1)]


def strength(entrant):
    return -int(entrant[1:])


def favourite(fixture):
    return int(max(fixture.entrants, key=strength) in fixture.sides[1].entrants)


def members(ids):
    return [Member(each, number, each) for number, each in enumerate(ids)]


ROSTER = Roster(members(players(101)), members(teams(130)))


def stage(format, entrants=(), name="Main", **plan):
    return {"name": name, "format": format, "entrants": entrants, **plan}


class Hall:
    def __init__(self, *stages, roster=ROSTER):
        self.roster, self.games, self.events, self.played = roster, [], [], 0
        plans = convert(stages, list[Plan])
        change = stage_actions.new_season("Spring", plans, roster, LeagueSettings(), NOW)
        self.season = change.season
        self.apply(change)

    def apply(self, change):
        if change:
            self.season, events = apply_update(
                self.season, change, partial(final_places, games=self.games), str
            )
            self.events += [*change.events, *events]
        return change

    def stage(self, name=None):
        return self.season.stage_named(name) if name else self.season.stages[-1]

    def fixtures(self, status=None, round=None, stage=None):
        fixtures = self.stage(stage).fixtures if stage else self.season.fixtures()
        return [f for f in fixtures if status in (None, f.status) and round in (None, f.round)]

    def pairs(self, round, stage=None):
        """Such as {"T1 T4", "T2 T3"}."""
        found = self.fixtures(round=round, stage=stage)
        return {" ".join(sorted(f.entrants, key=strength, reverse=True)) for f in found}

    def between(self, *who, round=None, stage=None):
        """Their latest fixture."""
        return [f for f in self.fixtures(None, round, stage) if set(who) <= set(f.entrants)][-1]

    def record(self, fixture, winner, status="finished", forfeited=(), margin=100, ruling=False):
        self.played += 1
        totals = tuple(300 + margin * (side == winner) for side in (0, 1))
        game_id = fixture.play.game_id if fixture.play else f"g{self.played}"
        kind = "forfeit" if forfeited else "played"
        play = FixtureGame(game_id, NOW, status, "final_score", totals, winner, forfeited, kind)
        if status != "finished":
            play = FixtureGame(game_id, NOW, status, "scored")
        return self.apply(fixture_actions.record_game(self.season, fixture, play, str, ruling))

    def beats(self, winner, loser, round=None, stage=None, **how):
        fixture = self.between(winner, loser, round=round, stage=stage)
        return self.record(fixture, int(winner in fixture.sides[1].entrants), **how)

    def start(self, *who):
        self.record(self.between(*who), None, "in_progress")

    def dispute(self, *who, by_admin=False):
        request = Dispute("We had 410.", 0)
        return self.apply(
            fixture_actions.dispute(self.season, self.between(*who), request, by_admin, str)
        )

    def play(self, round=None, stage=None):
        """The side with the lowest number wins."""
        while waiting := self.fixtures("scheduled", round, stage):
            self.record(waiting[0], favourite(waiting[0]))

    def play_by_rounds(self, pick=favourite):
        """Quicker for a large field: one draw for all the games that can be played."""
        while waiting := self.fixtures("scheduled"):
            season = self.season
            for fixture in waiting:
                play = FixtureGame("g", NOW, "finished", "final_score", (300, 300), pick(fixture))
                season = season.with_fixture(replace(fixture, play=play))
            self.apply(SeasonUpdate(season, ()))

    def amend(self, stage=None, **given):
        typed = convert({"name": "", "format": "", **given}, Plan)
        given = {field: getattr(typed, field) for field in given}
        change = stage_actions.amend_stage(self.season, self.stage(stage), given, self.roster, NOW)
        return self.apply(change)

    def enter(self, who, group=None, redraw=False, stage=None, after_round=False):
        joined = entrants.enter_late(
            self.season, self.stage(stage), who, group, redraw, self.roster, after_round
        )
        return self.apply(joined)

    def withdraw(self, who, redraw=False, after_round=False):
        return self.apply(entrants.withdraw(self.season, who, redraw, str, after_round))

    def reinstate(self, who):
        return self.apply(entrants.reinstate(self.season, who, str))

    def swap(self, round, *who, stage=None):
        return self.apply(entrants.swap(self.season, self.stage(stage), round, who, self.roster))

    def resolve(self, resolution):
        clashing = list(self.season.clashing())
        return self.apply(fixture_actions.resolve_clashes(self.season, clashing, resolution, str))

    def clashes(self):
        return [n["text"] for n in self.page()["notices"] if n["kind"] == "clash"]

    def view(self):
        stored = StoredSeason("s", 1, 1, json.decode(json.encode(self.season), type=Season))
        return SeasonView(stored, self.roster, LeagueSettings("League"))

    def page(self, fixture=None):
        view = self.view()
        return view.fixture(fixture) if fixture else view.whole()
