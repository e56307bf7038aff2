"""A season played out without a server. Teams are T1, T2 and so on; players P1, P2."""

from datetime import UTC, datetime

from msgspec import convert, json
from msgspec.structs import replace

from scorekeeper.league.charter import Charter
from scorekeeper.league.roster import Member, Roster
from scorekeeper.season import entrants, planning, tables
from scorekeeper.season.changes import Change, applied
from scorekeeper.season.fixtures import Dispute, Play
from scorekeeper.season.pages import Pages
from scorekeeper.season.plan import Plan
from scorekeeper.season.record import Season

NOW = datetime(2026, 3, 1, 19, tzinfo=UTC)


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
        self.roster, self.games, self.news, self.played = roster, [], [], 0
        plans = convert(stages, list[Plan])
        change = planning.new_season("Spring", plans, roster, Charter(), NOW)
        self.season = change.season
        self.apply(change)

    def apply(self, change):
        if change:
            self.season, news = applied(self.season, change, lambda: self.games, str)
            self.news += [*change.news, *news]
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
        play = Play(game_id, NOW, status, "final_score", totals, winner, forfeited, kind)
        if status != "finished":
            play = Play(game_id, NOW, status, "scored")
        return self.apply(tables.record_play(self.season, fixture, play, str, ruling))

    def beats(self, winner, loser, round=None, stage=None, **how):
        fixture = self.between(winner, loser, round=round, stage=stage)
        return self.record(fixture, int(winner in fixture.sides[1].entrants), **how)

    def start(self, *who):
        self.record(self.between(*who), None, "in_progress")

    def dispute(self, *who, by_admin=False):
        said = Dispute("We had 410.", 0)
        return self.apply(tables.dispute(self.season, self.between(*who), said, by_admin, str))

    def play(self, round=None, stage=None):
        """The side with the lowest number wins."""
        while waiting := self.fixtures("scheduled", round, stage):
            self.record(waiting[0], favourite(waiting[0]))

    def play_by_rounds(self, pick=favourite):
        """Quicker for a large field: one draw for all the games that can be played."""
        while waiting := self.fixtures("scheduled"):
            season = self.season
            for fixture in waiting:
                play = Play("g", NOW, "finished", "final_score", (300, 300), pick(fixture))
                season = season.with_fixture(replace(fixture, play=play))
            self.apply(Change(season, ()))

    def amend(self, stage=None, **given):
        typed = convert({"name": "", "format": "", **given}, Plan)
        given = {field: getattr(typed, field) for field in given}
        change = planning.amend_stage(self.season, self.stage(stage), given, self.roster, NOW)
        return self.apply(change)

    def enter(self, who, group=None, redraw=False, stage=None):
        joined = entrants.enter_late(
            self.season, self.stage(stage), who, group, redraw, self.roster
        )
        return self.apply(joined)

    def withdraw(self, who, redraw=False):
        return self.apply(entrants.withdraw(self.season, who, redraw, str))

    def reinstate(self, who):
        return self.apply(entrants.reinstate(self.season, who, str))

    def swap(self, round, *who, stage=None):
        return self.apply(entrants.swap(self.season, self.stage(stage), round, who, self.roster))

    def resolve(self, resolution):
        clashing = list(self.season.clashing())
        return self.apply(tables.resolve_clashes(self.season, clashing, resolution, str))

    def clashes(self):
        return [n["text"] for n in self.page()["notices"] if n["kind"] == "clash"]

    def page(self, fixture=None):
        pages = Pages("s", json.decode(json.encode(self.season), type=Season), str)
        return pages.fixture_page(fixture) if fixture else pages.season_page(1)
