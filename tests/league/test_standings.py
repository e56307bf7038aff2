import random
from fractions import Fraction
from functools import cache, partial

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.results import places
from scorekeeper.league.standings import TIE_BREAKS, check_order, standings
from scorekeeper.league.tally import Credits, Tally
from tests.league.notation import result, results, table


def ranks(rows):
    return [(row.rank, row.name) for row in rows]


def test_a_row_sums_its_games():
    top = table("A 500, B 320", "C 510, A -40", "A 505, C 100")[0]
    assert (top.name, top.played, top.wins, top.losses) == ("A", 3, 2, 1)
    assert (top.points_for, top.points_against, top.point_difference) == (965, 930, 35)
    assert (top.win_rate, top.average_points, top.tie_break) == (0.667, 321.7, None)


def test_head_to_head_comes_before_points():
    rows = table("A 500, B 490", "B 500, C 0", "D 500, A 0", "D 500, C 0")
    assert ranks(rows) == [(1, "D"), (2, "A"), (3, "B"), (4, "C")]
    assert [row.tie_break for row in rows] == [None, "Above B on head to head: 1-0.", None, None]


def test_a_circle_of_wins_falls_to_point_difference():
    rows = table("A 500, B 400", "B 500, C 200", "C 500, A 450")
    assert [row.tie_break for row in rows] == [
        "Above A on point difference: +200 against +50.",
        "Above C on point difference: +50 against -250.",
        None,
    ]


def test_head_to_head_is_applied_again_to_those_still_tied():
    # All four are 2-2. Among them A and B are 2-1, C and D 1-2; B beat A, and D beat C.
    among = ["B 1, A 0", "A 900, C 0", "A 900, D 0", "B 1, D 0", "C 900, B 0", "D 1, C 0"]
    rows = table(*among, "X 1, A 0", "X 1, B 0", "C 1, Y 0", "D 1, Y 0", among="ABCD")
    assert [(row.name, row.tie_break) for row in rows] == [
        ("B", "Above A on head to head: 1-0."),
        ("A", "Above D on head to head among the 4 tied: 2-1 against 1-2."),
        ("D", "Above C on head to head: 1-0."),
        ("C", None),
    ]


def test_rows_still_level_share_a_rank():
    rows = table("A 500, C 100", "A 500, B 100", "B 500, D 100", "C 500, D 100")
    assert ranks(rows) == [(1, "A"), (2, "B"), (2, "C"), (4, "D")]
    assert rows[1].tie_break == "Level with C on every tie-break."


def test_a_forfeit_is_a_win_and_a_loss_but_no_part_of_an_average():
    winner, loser = table("A, B forfeits", "A 500, B 300", credits=Credits(forfeit_points=250))
    assert (winner.wins, winner.forfeit_wins, winner.points_for) == (2, 1, 750)
    assert (loser.losses, loser.forfeit_losses, loser.points_against) == (2, 1, 500)
    assert (winner.average_points, loser.average_points) == (500, 300)


def test_a_double_forfeit_is_two_losses():
    rows = table("A forfeits, B forfeits")
    assert [(row.wins, row.losses, row.average_points) for row in rows] == [(0, 1, None)] * 2


@pytest.mark.parametrize("wins", [False, True])
def test_a_bye_is_named_as_one_and_worth_what_the_stage_says(wins):
    (row,) = table("A bye", credits=Credits(bye_points=300, bye_wins=wins))
    assert (row.byes, row.played, row.wins, row.points_for) == (1, 0, int(wins), 300)


def test_an_entrant_with_no_game_is_listed_and_has_no_rate():
    rows = table("A 500, B 0", entrants="ABC", order=["win_rate"])
    assert [(row.name, row.win_rate) for row in rows] == [("A", 1), ("B", 0), ("C", None)]


def test_unfinished_and_disputed_games_are_held_out():
    tally = Tally("team")
    tally.add(result("A 500, B 0", disputed=True))
    tally.add(result("A 200, B 0", status="in_progress"))
    assert (tally.games, list(standings(tally, str))) == (0, [])


def test_partners_are_one_team_whichever_sits_first():
    rows = table("a+c 500, b+d 0", "d+b 0, c+a 500")
    assert [(row.key, row.wins) for row in rows] == [("a+c", 2), ("b+d", 0)]


def test_with_three_sides_points_against_are_the_best_opponents():
    rows = table("a 300, b 250, c 100", by="player")
    assert [(row.wins, row.points_against) for row in rows] == [(1, 250), (0, 300), (0, 300)]
    assert rows[1].tie_break == "Above c on head to head: 1-0."


def test_a_side_that_was_put_out_is_placed_last_whatever_its_total():
    assert places([400, 100, 100, 300], winner=3, out=[0]) == [4, 2, 2, 1]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("points_for", "points scored: 600 against 500"),
        ("average_points", "average points: 600.00 against 500.00"),
        ("opponents_wins", "opponents' wins: 1 against 0"),
    ],
)
def test_each_tie_break_gives_its_figures(name, said):
    rows = table("A 600, C 0", "B 500, D 0", "C 1, D 0", order=["fewest_losses", name])
    assert rows[0].tie_break == f"Above B on {said}."


def test_a_tie_break_between_different_records_is_explained_too():
    rows = table("A 500, B 0", "C 500, B 0", "B 9, C 0", order=["wins", "win_rate"])
    assert rows[0].tie_break == "Above C on win rate: 100.0% against 50.0%."


@pytest.mark.parametrize("names", [[], ["wins", "wins"], ["luck"]])
def test_an_order_names_known_tie_breaks_once_each(names):
    with pytest.raises(Refusal):
        check_order(names, ("tie_breaks",))


def naive_mark(name, key, tied, games):
    """Worked out afresh from the games, with none of the code under test."""
    own = [(side, [o for o in game if o is not side]) for game in games for side in game]
    own = [(side, others) for side, others in own if key in side["keys"]]
    wins = sum(side["won"] for side, _ in own)
    scored = [(s["total"], max(o["total"] for o in others)) for s, others in own if s["played"]]
    met = [(s, o, k) for s, others in own for o in others for k in o["keys"]]
    among = [
        (s, rivals) for s, others in own if (rivals := [o for o in others if tied & {*o["keys"]}])
    ]
    lost = [s["out"] or any(not o["out"] and o["total"] > s["total"] for o in r) for s, r in among]
    beat = [any(o["out"] or o["total"] < s["total"] for o in r) for s, r in among]
    won = sum(did and not was for did, was in zip(beat, lost, strict=True))
    marks = {
        "wins": lambda: wins,
        "fewest_losses": lambda: wins - len(own),
        "win_rate": lambda: Fraction(wins, len(own)),
        "points_for": lambda: sum(ours for ours, _ in scored),
        "point_difference": lambda: sum(ours - theirs for ours, theirs in scored),
        "average_points": lambda: Fraction(marks["points_for"](), len(scored)) if scored else -999,
        "opponents_wins": lambda: sum(naive_mark("wins", k, set(), games) for _, _, k in met),
        "head_to_head": lambda: (won and Fraction(won, won + sum(lost)), won, -sum(lost)),
        "game_difference": lambda: 2 * wins - len(own),
    }
    return marks[name]()


def naive_ranks(keys, order, games):
    mark_of = cache(partial(naive_mark, games=games))

    def rank_of(key):
        rank, tied = 1, frozenset(keys)
        for name in order:
            while True:
                marks = {other: mark_of(name, other, tied) for other in tied}
                rank += sum(mark > marks[key] for mark in marks.values())
                before, tied = tied, tied & {other for other in tied if marks[other] == marks[key]}
                if name != "head_to_head" or tied == before:
                    break
        return rank

    return {key: rank_of(key) for key in keys}


def random_game(rng, by):
    people = rng.sample("abcdef", 4)
    groups = rng.choice([[people[:2], people[2:]]] * 3 + [[[p] for p in people[:3]]])
    totals = rng.sample([-100, 0, 100, 200], len(groups))
    out = rng.choice([[]] * 4 + [[0], [0, 1]]) if len(groups) == 2 else []
    sides = [
        {
            "keys": group if by == "player" else ["+".join(sorted(group))],
            "total": total,
            "played": not out,
            "out": at in out,
            "won": at not in out if out else total == max(totals),
        }
        for at, (group, total) in enumerate(zip(groups, totals, strict=True))
    ]
    words = ["forfeits" if s["out"] else s["total"] for s in sides]
    return ", ".join(f"{'+'.join(g)} {w}" for g, w in zip(groups, words, strict=True)), sides


@pytest.mark.parametrize("by", ["team", "player"])
def test_standings_equal_a_naive_tally_in_any_order_after_games_are_taken_out(by):
    rng = random.Random(6)
    for _ in range(150):
        texts, games = zip(*(random_game(rng, by) for _ in range(rng.randint(4, 12))), strict=True)
        order = check_order(rng.sample(list(TIE_BREAKS), rng.randint(1, 5)), ())
        tally, entered = Tally(by), results(*texts)
        for each in entered:
            tally.add(each)
        for each in entered[:3]:
            tally.remove(each)
        keys = {key for game in games[3:] for side in game for key in side["keys"]}
        rows = list(standings(tally, str, order))
        assert [row.rank for row in rows] == sorted(row.rank for row in rows)
        assert {row.key: row.rank for row in rows} == naive_ranks(keys, order, games[3:])
