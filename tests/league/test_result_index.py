from scorekeeper.league.result_index import MAX_TALLIES, Filter, ResultIndex
from scorekeeper.league.roster import Member, Roster
from tests.league.notation import result, results


def test_tallies_stay_right_when_more_are_asked_for_than_are_kept():
    played = results(*["A 500, B 100"] * (MAX_TALLIES + 2))
    book = ResultIndex(Roster(teams=[Member("A", 1, "A"), Member("B", 2, "B")]), played)

    def wins():
        return [book.tally("team", Filter(until=r.played_at)).accounts["A"].wins for r in played]

    assert wins() == list(range(1, len(played) + 1))
    book.put(result("A 100, B 500", number=1))
    assert wins() == list(range(len(played)))
