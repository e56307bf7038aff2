"""Results as a league writes them: "A 500, B 320", "A, B forfeits", "a+c 500, b+d 90", "A bye"."""

from datetime import UTC, datetime, timedelta

from scorekeeper.league.results import Result, SideResult, places
from scorekeeper.league.standings import DEFAULT_ORDER, standings
from scorekeeper.league.tally import Tally

START = datetime(2026, 1, 1, tzinfo=UTC)


def result(text, number=1, **fields):
    request = [(*part.split(), "")[:2] for part in text.split(",")]
    words = [word for _, word in request]
    out = [at for at, word in enumerate(words) if word == "forfeits"]
    kind = "bye" if "bye" in words else "forfeit" if out else "played"
    totals = [int(word) if kind == "played" else 0 for word in words]
    winner = max(set(range(len(request))) - set(out), key=totals.__getitem__, default=None)
    sides = tuple(
        SideResult(
            name if name.isupper() else None,
            () if name.isupper() else tuple(name.split("+")),
            totals[at] if kind == "played" else None,
            places(totals, winner, out)[at],
            at in out,
        )
        for at, (name, _) in enumerate(request)
    )
    return Result(f"g{number}", number, START + timedelta(days=number), sides, kind=kind, **fields)


def results(*texts):
    return [result(text, number) for number, text in enumerate(texts, 1)]


def table(*texts, by="team", order=DEFAULT_ORDER, among=None, **options):
    tally = Tally(by, **options)
    for each in results(*texts):
        tally.add(each)
    return list(standings(tally, str, order, among))
