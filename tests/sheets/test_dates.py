from datetime import UTC

import pytest

from tests.sheets.files import HEADER, Read
from tests.support.sheet import refused


def read(*dates, **options):
    return Read(HEADER + "".join(f'"{day}",A,B,500,0\n' for day in dates), **options)


def moments(*dates, **options):
    games = read(*dates, **options).submissions
    return [f"{game.played_at.astimezone(UTC):%Y-%m-%d %H:%M}" for game in games]


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-24", "2025/3/24", "2025.03.24", "20250324", "2025年3月24日", "24/03/2025"),
        *("3/24/2025", "24.3.2025", "3/24/25", "24 Mar 2025", "24-Mar-25", "March 24, 2025"),
        *("Monday, March 24th, 2025", "Mon 24 March 2025", "45740", "45740.0"),
        "2025-03-24 00:00:00",
    ],
)
def test_a_day_is_read_however_it_is_spelled_and_kept_as_noon(written):
    assert moments(written) == ["2025-03-24 12:00"]


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-24 19:30", "2025-03-24T19:30:00.000Z", "2025-03-24T15:00:00-04:30"),
        *("3/24/2025 7:30 PM", "March 24, 2025 at 7:30pm", "45740.8125"),
    ],
)
def test_a_time_is_utc_unless_it_says_otherwise(written):
    assert moments(written) == ["2025-03-24 19:30"]


def test_a_time_may_have_a_column_of_its_own():
    rows = "Date,Time,Home,Away,Score\n2025-03-24,7 pm,A,B,5-0\n2025-03-24,late,A,B,5-0"
    found = Read(rows)
    assert [game.played_at.hour for game in found.submissions] == [19, 12]
    assert found.warnings["time_ignored"].rows == [3]


def test_a_date_that_could_be_either_is_not_guessed():
    with refused("ambiguous_file", "3 April 2025 or 4 March 2025", at="rows/3/A") as caught:
        read("2/2/2025", "3/4/2025")
    assert caught.value.members["parameter"] == "date_order"
    assert caught.value.members["choices"] == ["dmy", "mdy"]
    assert moments("3/4/2025", date_order="dmy") == ["2025-04-03 12:00"]
    assert moments("3/4/2025", date_order="mdy") == ["2025-03-04 12:00"]


def test_any_one_date_settles_the_order_for_all():
    assert moments("3/4/2025", "13/4/2025")[0] == "2025-04-03 12:00"
    assert moments("3/4/2025", "3/14/2025")[0] == "2025-03-04 12:00"


def test_dates_that_read_the_same_either_way_need_no_order():
    assert moments("4/4/2025") == ["2025-04-04 12:00"]


def test_a_short_year_between_dashes_could_come_first():
    with refused("ambiguous_file", "date_order=dmy or date_order=ymd"):
        read("25-03-24")
    assert "short_years" in read("25/03/24").warnings
    assert moments("25/03/24", date_order="ymd") == ["2025-03-24 12:00"]


def test_dates_in_two_orders_are_refused():
    with refused("invalid_row", "not day, month, year", at="rows/3/A"):
        read("13/4/2025", "4/13/2025")


@pytest.mark.parametrize(
    "written",
    [
        "2025-02-30",
        "Mar 24",
        "3/24",
        "soon",
        "0025-03-24",
        "2025-03-24 25:00",
        "7",
        "3-3-" + "9" * 30,
        "2025-03-" + "9" * 30,
    ],
)
def test_what_is_no_date_is_refused(written):
    with refused("invalid_row", "is not a date", at="rows/2/A"):
        read(written)


def test_an_empty_date_repeats_the_one_above():
    assert moments("2025-03-24", "") == ["2025-03-24 12:00"] * 2
    assert read("2025-03-24", "").warnings["date_repeated"].rows == [3]
    assert Read(HEADER + "2025-03-24\n,A,B,5,0").games == ["2025-03-24 A* 5, B 0"]
