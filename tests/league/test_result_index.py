from scorekeeper.league.result_index import MAX_TALLIES, Filter, ResultIndex
from scorekeeper.league.roster import Member, Roster
from tests.league.notation import result, results


def test_tallies_stay_right_when_more_are_asked_for_than_are_kept():
    played = results(*["A 500, B 100"] * (MAX_TALLIES + 2))
    index = ResultIndex(Roster(teams=[Member("A", 1, "A"), Member("B", 2, "B")]), played)

    def wins():
        return [index.tally("team", Filter(until=r.played_at)).accounts["A"].wins for r in played]

    assert wins() == list(range(1, len(played) + 1))
    index.put(result("A 100, B 500", number=1))
    assert wins() == list(range(len(played)))


def test_a_new_result_leaves_alone_a_tally_that_ends_before_it():
    first, second = results("A 500, B 100", "A 500, B 100")
    index = ResultIndex(Roster(teams=[Member("A", 1, "A"), Member("B", 2, "B")]), [first])
    early = index.tally("team", Filter(until=first.played_at))
    index.put(second)
    assert early.accounts["A"].wins == 1
    assert index.tally("team", Filter()).accounts["A"].wins == 2
