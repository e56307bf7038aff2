"""Seeded nights in every format, played through the API by tables that score on paper.

The room keeps its own account of who sits where and what they reported, and after every step
checks the server against it. `NIGHTS=50` plays that many nights of each kind.
"""

import os
from dataclasses import dataclass
from itertools import combinations, count
from random import Random

import pytest

from tests.support.client import Api, Within, ok
from tests.support.seasons import Club

NIGHTS = int(os.environ.get("NIGHTS", "1"))
FORMATS = ("round_robin", "swiss", "single_elimination", "double_elimination", "manual")
SPARE = 2  # who arrive late, and again who leave


@dataclass
class Table:
    """A game on paper. The server hears nothing of it until it is reported."""

    card: dict  # the fixture and its token, as they were when the sides sat down

    @property
    def people(self):
        return people(self.card)


def people(fixture):
    return [entrant for side in fixture["sides"] for entrant in side.get("entrant_ids", ())]


class Night:
    def __init__(self, api, format, has_few_tables, random):
        self.random, self.format, self.tables = random, format, []
        self.marks = count(101)  # each game's losing total is its own, so that it can be found
        self.reported, self.late, self.may_be_surplus, self.left = set(), {}, set(), []
        by_player = format == "rotating_partners"
        size = random.randint(8, 11) if by_player else random.randint(5, 7)
        self.club = Club(api, **{"players" if by_player else "teams": size + SPARE})
        everyone = list(self.club.named.values())
        self.here, self.to_come = everyone[:size], everyone[size:]
        room = {"tables": random.randint(1, 3)} if has_few_tables else {}
        first = {"name": "Main", "format": format, "entrants": self.here, **room}
        first |= {"rounds": 3} if format in ("rotating_partners", "swiss") else {}
        first |= {"best_of": 3} if random.random() < 0.2 else {}
        final = {"name": "Final", "format": "single_elimination", **room}
        final |= {"qualify": {"from": "Main", "top": 3}, "by": "player" if by_player else "team"}
        self.season = self.club.season(first, final)
        for pair in (
            random.sample(list(combinations(self.here, 2)), 8) if format == "manual" else ()
        ):
            ok(self.season.post("/stages/1/fixtures", {"entrants": pair}), 201)
        self.look()

    def look(self):
        self.state = self.season.read()
        listed = self.club.get(f"/fixtures/tokens?season={self.season.id}&limit=500")
        self.fixtures = {fixture["id"]: fixture for fixture in ok(listed)["items"]}

    def stage_of(self, fixture):
        return next(stage for stage in self.state["stages"] if stage["name"] == fixture["stage"])

    def called(self):
        """The fixtures that the big screen sends to a table."""
        for fixture in self.fixtures.values():
            stage = self.stage_of(fixture)
            is_due = "tables" in stage or "bracket" in fixture
            is_due = is_due or fixture["round"] <= stage["round_in_play"]
            has_a_table = "table" in fixture and not fixture.get("waiting_for_table")
            if is_due and has_a_table and fixture["status"] in ("scheduled", "in_progress"):
                yield fixture

    def is_as_dealt(self, table):
        now = self.fixtures.get(table.card["id"], {})
        same = all(now.get(field) == table.card[field] for field in ("token", "table"))
        return same and now["status"] in ("scheduled", "in_progress")

    def audit(self):
        """Where every round has its own tables, each round is checked on its own."""
        together = {}
        for fixture in self.fixtures.values():
            stage = self.stage_of(fixture)
            if fixture["status"] in ("scheduled", "in_progress") and "table" in fixture:
                if "tables" in stage:
                    assert fixture["table"] <= stage["tables"]
                is_by_round = "tables" not in stage and "bracket" not in fixture
                when = (
                    "now"
                    if "tables" in stage
                    else (stage["name"], is_by_round and fixture["round"])
                )
                together.setdefault(when, []).append(fixture)
        for fixtures in together.values():
            seated = [entrant for fixture in fixtures for entrant in people(fixture)]
            assert len(seated) == len(set(seated)), "someone is at two tables"
            assert len(fixtures) == len({f["table"] for f in fixtures}), "a table has two games"

    def sit_down(self):
        for fixture in self.called():
            busy = {entrant for table in self.tables for entrant in table.people}
            is_free = all(table.card["table"] != fixture["table"] for table in self.tables)
            if is_free and busy.isdisjoint(people(fixture)):
                self.tables.append(Table(fixture))

    def report(self):
        table = self.tables.pop(self.random.randrange(len(self.tables)))
        card, mark = table.card, next(self.marks)
        own = Within(self.club.api, f"{self.club.path}/fixtures/{card['id']}", card["token"])
        body = {"sides": [{"final_total": t} for t in self.random.sample((500, mark), 2)]}
        path = f"/games/{len(card['games']) + 1}/result" if "games" in card else "/result"
        answer = own.put(path, body)
        if answer.status_code == 200:
            self.reported.add(mark)
            return
        assert not self.is_as_dealt(table), answer.text
        if card.get("games") or answer.json["code"] == "result_conflict":
            # A correction decided their match, or their pairing's late score was counted, while
            # they played. The answer says so, and this game was never needed.
            assert answer.json["code"] in ("result_conflict", "not_found"), answer.text
            return
        self.late[ok(own.post("/late_results", body), 201)["number"]] = mark

    def attend_to_notices(self):
        for notice in self.state["notices"]:
            if notice["kind"] == "late_result":
                path = f"/late_results/{notice['late_result']}"
                answer, mark = (
                    self.season.post(path, {"resolution": "count"}),
                    self.late.pop(notice["late_result"]),
                )
                if answer.status_code == 200:
                    self.reported.add(mark)
                else:  # it contradicts the bracket, or a game that they have played since
                    assert answer.json["code"] in (
                        "result_conflict",
                        "fixture_started",
                        "out_of_sequence",
                    )
                    ok(self.season.post(path, {"resolution": "dismiss"}))
            elif notice["kind"] == "dispute":
                ok(self.club.post(f"/fixtures/{notice['fixture_id']}/settle"))
        ok(self.season.post("/resolve", {"resolution": "keep"}))

    def change(self, path, entrant):
        """Preview a change, make it, and check that it moved whom it said."""
        is_careful = self.random.random() < 0.5
        body = {"entrant_id": entrant, "after_round": is_careful}
        if not is_careful and self.random.random() < 0.3:
            body["redraw"] = True
        preview = self.season.post(f"{path}?dry_run=true", body)
        playing = [table for table in self.tables if self.is_as_dealt(table)]
        answer = self.season.post(path, body)
        assert answer.status_code == preview.status_code in (200, 409, 422), answer.text
        self.look()
        moved = {table.card["id"] for table in playing if not self.is_as_dealt(table)}
        assert moved <= {change["fixture_id"] for change in preview.json.get("changes", ())}
        assert not (is_careful and moved), "a table that was playing was moved"
        return answer.status_code == 200

    def arrive(self):
        if self.to_come and self.change("/stages/1/enter", entrant := self.to_come.pop()):
            self.here.append(entrant)

    def leave(self):
        if len(self.left) < SPARE and self.state["stages"][0]["status"] != "finished":
            self.left.append(self.here.pop(self.random.randrange(len(self.here))))
            self.change("/withdraw", self.left[-1])

    def correct(self):
        """The totals were the wrong way round."""
        if fixture := self.any_finished():
            game = self.random.choice(fixture.get("games") or [None])
            totals = game["totals"] if game else [side["total"] for side in fixture["sides"]]
            path = f"/fixtures/{fixture['id']}/games/{game['number'] if game else 1}/result"
            body = {"sides": [{"final_total": total} for total in reversed(totals)]}
            ok(self.club.put(f"{path}?correct=true", body, version=fixture["version"]))
            self.may_be_surplus.update(min(each["totals"]) for each in fixture.get("games", ()))

    def dispute(self):
        if fixture := self.any_finished():
            ok(self.club.post(f"/fixtures/{fixture['id']}/dispute"))

    def any_finished(self):
        finished = [f for f in self.fixtures.values() if f["status"] == "finished"]
        return self.random.choice(finished) if finished else None

    def play(self):
        mishaps = [self.arrive, self.leave, self.correct, self.dispute, self.attend_to_notices]
        for step in range(300):
            self.sit_down()
            if step < 25 and self.random.random() < 0.4:
                self.random.choice(mishaps)()
            elif self.tables:
                self.report()
            elif self.state["status"] != "finished" or self.late:
                self.attend_to_notices()
            else:
                return
            self.look()
            self.audit()
        raise AssertionError(f"the night did not end: {self.state['notices']}")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(NIGHTS))
@pytest.mark.parametrize(
    "has_few_tables", [pytest.param(False, marks=pytest.mark.above_store), True]
)
@pytest.mark.parametrize("format", [*FORMATS, "rotating_partners"])
def test_a_night_loses_no_game_seats_nobody_twice_and_ends(api, format, has_few_tables, seed):
    play_and_check(api, format, has_few_tables, seed)


@pytest.mark.slow
@pytest.mark.above_store
def test_a_match_that_is_reopened_waits_while_its_winner_plays_a_later_one(api):
    play_and_check(api, "double_elimination", False, 32)


def play_and_check(api, format, has_few_tables, seed):
    random = Random(f"{format} {has_few_tables} {seed}")
    night = Night(Api(api.app, checked=False), format, has_few_tables, random)
    night.play()
    assert night.state["champion"]["entrant_id"] in night.here + night.left
    games = ok(night.club.get(f"/games?season={night.season.id}&limit=100"))["items"]
    found = {min(side["total"] for side in game["sides"]): game for game in games}
    assert found.keys() == night.reported
    assert {mark for mark, game in found.items() if game["set_aside"]} <= night.may_be_surplus
    assert not any(game["disputed"] for game in games)
