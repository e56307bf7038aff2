"""Each format's invariants, for every size."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from scorekeeper.season.formats.brackets import double_elimination, single_elimination
from scorekeeper.season.formats.pairing import NOBODY, count_pairs
from scorekeeper.season.formats.rotating_partners import full_rounds, rotation
from scorekeeper.season.formats.round_robin import cycle_length, round_robin
from scorekeeper.season.formats.swiss import swiss_round, usual_rounds
from tests.season.hall import players, slow_above, teams

SIZES = slow_above(17, range(2, 65))
WHIST_SIZES = [size for size in range(4, 34) if size % 4 in (0, 1)]


def counted(pairs):
    return Counter(map(frozenset, pairs))


def partners(schedule):
    return counted(pair for tables in schedule for table in tables for pair in table)


def opponents(schedule):
    return counted((a, b) for tables in schedule for us, them in tables for a in us for b in them)


@pytest.mark.parametrize("size", SIZES)
def test_in_a_round_robin_everyone_meets_once_with_at_most_one_bye(size):
    schedule = round_robin(teams(size), cycle_length(size))
    assert len(schedule) == (size if size % 2 else size - 1)
    met = counted(pair for pairs in schedule for pair in pairs)
    assert met == counted(combinations(teams(size), 2))
    for pairs in schedule:
        assert len({team for pair in pairs for team in pair}) == size - size % 2


def test_a_second_time_round_changes_the_sides_over():
    schedule = round_robin(teams(4), 6)
    assert schedule[3:] == [[(b, a) for a, b in pairs] for pairs in schedule[:3]]


@pytest.mark.parametrize("size", WHIST_SIZES)
def test_in_a_whist_tournament_everyone_partners_once_and_opposes_twice(size):
    schedule, everyone = rotation(players(size), full_rounds(size)), players(size)
    assert partners(schedule) == counted(combinations(everyone, 2))
    assert opponents(schedule) == counted([*combinations(everyone, 2)] * 2)
    for tables in schedule:
        assert len({p for table in tables for pair in table for p in pair}) == size - size % 4


@pytest.mark.parametrize("size", slow_above(17, [*range(4, 65), 100]))
def test_rotating_partners_never_repeat_and_share_the_sit_outs_after_every_round(size):
    schedule = rotation(players(size), full_rounds(size))
    assert set(partners(schedule).values()) == {1}
    sat_out = Counter(dict.fromkeys(players(size), 0))
    for tables in schedule:
        seated = [player for table in tables for pair in table for player in pair]
        assert len(set(seated)) == len(seated) == size - size % 4
        sat_out.update(set(sat_out) - set(seated))
        assert max(sat_out.values()) - min(sat_out.values()) <= 1
    assert len(set(sat_out.values())) == 1
    # Two meetings is the average.
    assert max(opponents(schedule).values()) <= 4


@pytest.mark.parametrize("size", slow_above(33, range(4, 101)))
def test_a_short_night_of_rotating_partners_spreads_the_opponents(size):
    schedule = rotation(players(size), min(5, full_rounds(size)))
    assert set(partners(schedule).values()) == {1}
    assert max(opponents(schedule).values()) <= (1 if size >= 32 else 2)
    assert schedule == rotation(players(size), len(schedule))


def swiss(size, rounds, random):
    wins, met = Counter(), Counter()
    for number in range(1, rounds + 1):
        ranked = sorted(teams(size), key=lambda team: -wins[team])
        pairs = swiss_round(ranked, wins, met, rounds - number)
        yield pairs, Counter(wins)
        met += count_pairs(pairs)
        wins.update(a if b == NOBODY else random.choice((a, b)) for a, b in pairs)


@pytest.mark.parametrize("size", SIZES)
def test_swiss_rounds_pair_everyone_with_no_rematch_and_no_second_bye(size):
    rounds = min(cycle_length(size), usual_rounds(size) + 2)
    schedule = [pairs for pairs, _ in swiss(size, rounds, Random(size))]
    for pairs in schedule:
        assert sorted(team for pair in pairs for team in pair if team) == sorted(teams(size))
    assert set(counted(pair for pairs in schedule for pair in pairs).values()) == {1}


@pytest.mark.parametrize("size", slow_above(9, range(4, 15)))
def test_swiss_looks_ahead_so_that_even_its_last_possible_round_has_no_rematch(size):
    for seed in range(6):
        schedule = swiss(size, cycle_length(size), Random(seed))
        assert set(counted(pair for pairs, _ in schedule for pair in pairs).values()) == {1}


@pytest.mark.parametrize("size", [4, 8, 16, 32, 64])
def test_swiss_pairs_equal_records_while_it_can(size):
    for pairs, wins in list(swiss(size, usual_rounds(size), Random(size)))[:3]:
        assert all(wins[a] == wins[b] for a, b in pairs)


def test_swiss_opens_with_the_top_half_against_the_bottom_and_a_bye_for_the_last():
    expected = [("T1", "T4"), ("T2", "T5"), ("T3", "T6"), ("T7", NOBODY)]
    assert swiss_round(teams(7), {}, Counter()) == expected


def test_swiss_makes_the_fewest_rematches_when_some_cannot_be_avoided():
    met = count_pairs([("T1", "T2"), ("T1", "T3"), ("T1", "T4"), ("T2", "T3"), ("T2", "T4")])
    assert swiss_round(teams(4), {}, met) == [("T1", "T2"), ("T3", "T4")]


@pytest.mark.parametrize("shape", [single_elimination, double_elimination])
@pytest.mark.parametrize("size", SIZES)
def test_a_bracket_uses_each_place_once_and_only_after_it_is_decided(shape, size):
    matches = shape(size)
    rounds = {"": 0} | {match.key: match.round for match in matches}
    sources = [source for match in matches for source in match.sources]
    assert len(set(sources)) == len(sources)
    assert all(rounds[s.match] < match.round for match in matches for s in match.sources)
