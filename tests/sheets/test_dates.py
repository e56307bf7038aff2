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


@pytest.mark.parametrize("written", ["Mar 24", "3/24", "24 March", "Mon 24.3.", "3月24日"])
def test_a_date_without_a_year_needs_one(written):
    with refused("ambiguous_file", "has no year", at="rows/2/A") as caught:
        read(written)
    assert caught.value.members["parameter"] == "year"
    assert moments(written, year=2025) == ["2025-03-24 12:00"]


def test_dates_without_a_year_run_over_the_new_year_in_either_direction():
    forward = ["2024-11-14 12:00", "2024-12-19 12:00", "2025-01-16 12:00"]
    assert moments("11/14", "12/19", "1/16", year=2024) == forward
    assert moments("1/16", "12/19", "11/14", year=2025) == forward[::-1]
    unsorted = moments("11/14", "1/16", "12/19", "2/20", year=2025)
    assert {moment[:4] for moment in unsorted} == {"2025"}


def test_a_titles_year_is_used_only_if_it_is_plain():
    rows = HEADER + "Nov 14,A,B,500,0\nJan 16,A,B,500,0"
    assert Read("Autumn 2024\n" + rows[:-17]).games == ["2024-11-14 A* 500, B 0"]
    for title in ("Cup 2025", "Since 1999, and in 2024"):
        with refused("ambiguous_file", "has no year"):
            Read(f'"{title}"\n{rows}')


@pytest.mark.parametrize(
    "written",
    [
        *("'2025-03-24'", "'2025-03-24", "\u201c2025-03-24\u201d", '=""2025-03-24""', "24032025"),
        *("24 de marzo de 2025", "lundi 24 mars 2025", "Mo, 24. März 2025", "24 maart 2025"),
    ],
)
def test_a_day_may_be_quoted_or_in_another_language(written):
    assert moments(written) == ["2025-03-24 12:00"]


def test_six_digits_need_an_order_unless_only_one_fits():
    with refused("ambiguous_file", "date_order=ymd or date_order=dmy"):
        read("250324")
    assert moments("250324", date_order="ymd") == moments("032425") == ["2025-03-24 12:00"]


def test_a_column_of_dates_that_cannot_be_read_is_not_left_unused():
    with refused("invalid_row", "is not a date", at="rows/2/A"):
        Read("Dzień,Home,Away,Score\n24 kwietnia 2025,A,B,520-340")


@pytest.mark.parametrize(
    "written",
    [
        *("2025/03/24 2:30:00 PM EST", "3/24/2025 14:30 CDT", "2025-03-24 20:30 Europe/Paris"),
        *("2025-03-24 15:30 ET", "2025/03/24 9:30:00 PM GMT+2", "24 mars 2025 20h30 CET"),
        "Mon Mar 24 2025 15:30:00 GMT-0400 (Eastern Daylight Time)",
    ],
)
def test_a_time_may_name_its_zone(written):
    assert moments(written) == moments(written, time_zone="Asia/Tokyo") == ["2025-03-24 19:30"]


def test_a_zones_name_that_could_be_several_is_the_organisers_or_is_asked_about():
    assert moments("2025-03-24 20:00 CST", time_zone="Asia/Shanghai") == ["2025-03-24 12:00"]
    assert moments("2025-03-24 20:00 IST", time_zone="Asia/Kolkata") == ["2025-03-24 14:30"]
    with refused("ambiguous_file", "time_zone="):
        read("2025-03-24 20:00 IST")


def test_dates_and_times_are_in_the_organisers_zone():
    assert moments("2025-03-24 7:30 PM", time_zone="America/Chicago") == ["2025-03-25 00:30"]
    assert moments("2025-03-24", time_zone="Pacific/Auckland") == ["2025-03-23 23:00"]
    exported = Read("Date (UTC),Home,Away,Score\n2025-03-24 19:30,A,B,5-0", time_zone="Asia/Tokyo")
    assert exported.submissions[0].played_at.utcoffset().total_seconds() == 0


def test_the_zone_is_no_part_of_a_fingerprint():
    dates = "2025-03-24", "2025-03-24 11:30 PM"
    for zone in ("America/Chicago", "Pacific/Auckland"):
        assert read(*dates, time_zone=zone).fingerprints == read(*dates).fingerprints


@pytest.mark.parametrize("zone", ["Chicago", "../etc/passwd", "America", "\0", "x" * 300])
def test_a_time_zone_must_be_known(zone):
    with refused("out_of_range", "America/Chicago", at="time_zone"):
        read("2025-03-24", time_zone=zone)


def test_a_date_that_is_partly_unknown_becomes_its_first_day():
    assert moments("2024-??-??", "2024-05-??") == ["2024-01-01 12:00", "2024-05-01 12:00"]
    assert read("2024-??-??").warnings["date_partly_unknown"].rows == [2]
