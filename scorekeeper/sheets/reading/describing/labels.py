"""Finds the columns that say when and which: dates, times, and the numbers of games and rounds."""

import re
from itertools import pairwise

from scorekeeper.common.pacing import paced, pause
from scorekeeper.sheets.reading.cells import LOST, as_matchup
from scorekeeper.sheets.reading.dates import as_date, as_day, as_month, as_period, heading_period
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.profiles import Profile, figure_rows, is_most, listed
from scorekeeper.sheets.reading.description import UNUSED, Role
from scorekeeper.sheets.reading.kinds import DATE, EMPTY, NUMBER, PLAY, TEXT, TIME
from scorekeeper.sheets.reading.options import SCHEDULE

# Headings that give way to a plain "Date": a weekday, or the time at which a form was sent.
WEAK_DATES = ("day", "played", "when", "timestamp")
_AS_HEADED = (
    *("id", "game", "week", "round", "table", "hand", "time zone", "year", "dealer", "forfeit"),
    *("note", "status", "variant", "preset", "rules", "rulings", "substitutions", "explanation"),
)
_VERSUS = re.compile(r" (?:vs?\.?|versus|contra|gegen|beats?|def\.?|defeated) ", re.IGNORECASE)
_NEW_DATE = re.compile(r"resched|make.?up|moved to|postponed to|new date", re.IGNORECASE)
_MAX_DAYS_TO_REPORT = 366
_LATE_DAY = 13  # numbers that never reach it are more likely those of tables
_ROWS_SEARCHED = 100  # for the name of a month
_ROW_NUMBERS = ("#", "no", "no.", "nr", "nr.", "n°", "nº")


def assign_labels(draft: Draft) -> None:
    _skip_side_table(draft)
    _assign_date(draft)
    times = [p for p in draft.free("", "time") if p.kind == TIME or p.field == "time"]
    if times := [p for p in times if p.kind in (TIME, EMPTY) and draft.having("date", "day")]:
        draft.give(min(times, key=lambda profile: profile.field != "time"), "time")
    for profile in draft.free(*_AS_HEADED):
        if not (draft.having(profile.field) or has_matchups(profile)):
            draft.give(profile, profile.field)
    for profile in draft.free(""):
        if profile.column.heading.casefold() in _ROW_NUMBERS:
            draft.give(profile, "number")
        elif profile.position < 3 and (field := _count_field(draft, profile)):
            draft.give(profile, field)


def has_matchups(profile: Profile) -> bool:
    """Say whether the cells name two sides, like "Aces vs Kings" and not "Tea at Bob's"."""
    if profile.kind != TEXT or not profile.is_dense or profile.field == "note":
        return False
    pause()
    found = [matchup for cell in profile.values if (matchup := as_matchup(cell))]
    firsts, seconds = ({matchup[at] for matchup in found} for at in (0, 1))
    is_plain = profile.field == "game" or firsts & seconds or _VERSUS.search(profile.values[0])
    is_told = any(matchup[2] == LOST for matchup in found)
    return bool(is_plain or is_told) and is_most(len(found), len(profile.values), 0.6)


def assign_numbered_matchups(draft: Draft) -> bool:
    """Recognise a schedule of numbered teams, such as "1-2, 3-4": every row has each team once."""
    columns = [profile for profile in draft.free() if profile.values]
    rows = [[as_matchup(profile.cells[at]) for profile in columns] for at in range(len(draft.rows))]
    teams = [sorted(name for game in row if game for name in game[:2]) for row in paced(rows)]
    numbers = {str(number + 1) for number in range(2 * len(columns) + 1)}  # one may have a bye
    fits = sum(len(set(own) & numbers) == len(own) == 2 * len(columns) for own in teams)
    if columns[1:] and fits == len(rows) > 1 and draft.options.rows in (None, SCHEDULE):
        draft.give_all(dict.fromkeys(columns, Role("both sides")))
    return bool(draft.having("both sides"))


def _skip_side_table(draft: Draft) -> None:
    """Leave out standings that stand to the right of the games, past an empty column."""
    gaps = [p.position for p in draft.profiles if not (p.column.heading or any(p.cells))]
    for gap in gaps:
        left, right = draft.profiles[:gap], draft.profiles[gap:]
        is_table = any(profile.field == "standing" for profile in right)
        if is_table and sum(profile.has_high_scores for profile in left) > 1:
            for profile in right:
                draft.skip(profile)
            return


def _assign_date(draft: Draft) -> None:
    found = [profile for profile in draft.free() if _holds_dates(draft, profile)]
    strong = [p for p in found if p.field == "date" and p.column.heading.lower() not in WEAK_DATES]
    if (
        not any(profile.kind in (DATE, PLAY) for profile in found) and _assign_day(draft)
    ) or not found:
        return
    # A form stamps the time at which it was sent; the day that someone typed is the game's.
    headed = [p for p in found if p.field == "date" and p.values]
    stamps = [p for p in headed if p.column.heading.lower() == "timestamp"]
    untimed = [p for p in found if not any((d := as_date(c)) and d.time for c in p.values)]
    typed = [p for p in untimed if p.values and all(_is_just_before(p, s) for s in stamps)]
    played = [profile for profile in headed if profile not in stamps]
    likely = [p for p in strong if p.values] or played or typed or found
    first = min(likely, key=lambda profile: profile.field != "date")
    if first.field != "date" and not all(_are_same_days(first, p) for p in likely):
        draft.last_question = (
            f"Columns {listed(likely)} hold dates; which is the game's?",
            [dict.fromkeys(likely, UNUSED) | {one: Role("date")} for one in likely],
        )
    for profile in found:
        draft.skip(profile, "another date" if _are_same_days(first, profile) else "")
        if first < profile and _NEW_DATE.search(profile.column.heading):
            draft.give(profile, "date")
    draft.give(first, "date")


def _holds_dates(draft: Draft, profile: Profile) -> bool:
    field = profile.field
    if field not in ("", "date", "time", "week", "round", "game"):
        return False
    if profile.kind == DATE or (
        field == "date" and profile.column.heading.lower() not in WEAK_DATES
    ):
        return True
    is_readable = is_most(sum(bool(as_date(cell)) for cell in profile.values), len(profile.values))
    if profile.kind == PLAY:  # 3/4, which several columns would hold if it were a bid and tricks
        return is_readable and (field == "date" or sum(p.kind == PLAY for p in draft.profiles) == 1)
    # 250314 or Excel's 45730, but neither a postcode nor a membership number.
    return is_readable and (field == "date" or (field in ("", "week") and _is_one_period(profile)))


def _is_one_period(profile: Profile) -> bool:
    dates = [found.days for cell in profile.values if (found := as_date(cell))]
    for order in dates[0]:
        days = [days[order] for days in dates if order in days]
        if len(days) == len(dates) and 2000 <= min(days).year <= max(days).year <= 2040:
            return (max(days) - min(days)).days < 1500
    return False


def _are_same_days(first: Profile, second: Profile) -> bool:
    """Say whether two columns differ by a day at most, as a game's start and its end do."""
    pairs = zip(map(as_date, first.cells), map(as_date, second.cells), strict=True)
    return all(
        any(abs((a - b).days) <= 1 for a in one.days.values() for b in other.days.values())
        for one, other in pairs
        if one and other
    )


def _is_just_before(typed: Profile, stamp: Profile) -> bool:
    """Say whether the days could be of games that were reported then, unlike birthdays."""
    pairs = zip(map(as_date, typed.cells), map(as_date, stamp.cells), strict=True)
    fits = [
        not (day.days and sent.days)
        or any(
            -1 <= (late - early).days <= _MAX_DAYS_TO_REPORT
            for early in day.days.values()
            for late in sent.days.values()
        )
        for day, sent in pairs
        if day and sent
    ]
    return not fits or is_most(sum(fits), len(fits))


def _assign_day(draft: Draft) -> bool:
    """Find days of the month, whose month is in a column or heads them; say if there are any."""
    months = [p for p in draft.free("month") if all(as_month(v) or as_period(v) for v in p.values)]
    rows = draft.grid.first_rows(_ROWS_SEARCHED)
    periods = (heading_period(row.filled) for row in rows)
    if not (months or any(period and period.month for period in periods)):
        return False
    days = [
        profile
        for profile in draft.free("date", "")
        if profile.field
        or profile.position < 2
        or any(p.position + 1 == profile.position for p in months)
        if profile.is_dense
        if is_most(sum(map(bool, map(as_day, profile.values))), len(profile.values))
    ]
    day = min(days, key=lambda profile: not profile.field, default=None)
    if day is None or (not (day.field or months) and _count_field(draft, day)):
        return False
    is_doubtful = not day.field and day.kind == NUMBER
    if is_doubtful and (day.largest < _LATE_DAY or len(set(day.figures)) < 2):
        return False
    roles = {day: Role("day")} | dict.fromkeys(months[:1], Role("month"))
    draft.give_all(roles)
    if is_doubtful:
        doubt = f"Are the numbers in column {day.column} days of the month?"
        draft.last_question = doubt, [{}, dict.fromkeys(roles, UNUSED)]
    return True


def _count_field(draft: Draft, profile: Profile) -> str | None:
    """Return the role of a column that counts: 1, 2, 3; or 1, 2, 1, 2; or 1, 1, 2, 2."""
    figures = profile.figures
    is_late = any(p.has_high_scores for p in draft.profiles[: profile.position + 1])
    if profile.kind != NUMBER or is_late or not figures or (figures[0] != 1 and len(figures) < 3):
        return None
    if set(figures) == {0, 1}:
        return None  # wins and losses
    numbers = {p.largest for p in draft.free("") if p.kind == NUMBER}
    if len(profile.cells) == 1 and len(numbers) == 2 and max(numbers) >= draft.target:
        return None  # in a sheet of one game, it may be the losers' score
    others = [p for p in draft.free("") if p is not profile and p.kind == NUMBER]
    wins = [sum(filter(None, row)) for row in figure_rows([profile, *others])]
    if others and wins == list(range(1, len(wins) + 1)):
        return None  # each side's wins so far
    steps = {after - before for before, after in pairwise(figures)}
    if steps <= {1} and len(figures) == len(profile.cells):
        return "number"
    if steps <= {0, 1} and (1 in steps or profile.position == 0):
        return "game"
    restarts = all(after in (1, before + 1) for before, after in pairwise(figures))
    return "round" if restarts and figures[:2] == [1, 2] and not draft.having("round") else None
