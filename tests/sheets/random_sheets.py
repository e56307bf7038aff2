"""Writes a random season in a random layout, with random headings and extras."""

import csv
import io
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

TEAMS = ["Aces", "Kings", "Jacks", "Sandbaggers", "Nil Desperandum", "Ärzte", "山田組", "N7"]
PLAYERS = ["Ada", "Ben", "Cy", "Di", "Eve Lee", "Fay", "Gus", "Zoë"]
# For each language: date, game, team, player, score, the two sides, winner, total and opponent.
WORDS = [
    "Date|Game|Team|Player|Score|Home|Away|Winner|Total|Opponent",
    "Played on|Match|Side|Name|Points|Red|Blue|Won by|Sum|Against",
    "Fecha|Partida|Equipo|Jugador|Puntos|Local|Visitante|Ganador|Totales|Rival",
    "Päivä|Peli|Joukkue|Pelaaja|Pisteet|Koti|Vieras|Voittaja|Yhteensä|Vastustaja",
    "Дата|Игра|Команда|Игрок|Очки|Хозяева|Гости|Победитель|Итого|Соперник",
    "日付|試合|チーム|選手|得点|赤|白|勝者|合計|相手",
    "Tarih|Oyun|Ekip|Oyuncu|Puan|Ev|Deplasman|Kazanan|Toplam|Rakip",
]
DATE_STYLES = ["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d 19:30"]


class Played(NamedTuple):
    day: date
    sides: list[tuple[str, ...]]  # a team's name alone, or two players
    scores: list[int]


def random_season(rng, of_teams):
    games, day = [], date(2025, 1, 3)
    pool = rng.sample(TEAMS if of_teams else PLAYERS, rng.randint(4, 8))
    for _ in range(rng.choice([1, 2, 3, 6, 12, 25])):
        day += timedelta(rng.choice([0, 7, 7]))
        names = rng.sample(pool, 2 if of_teams else 4)
        sides = [(names[0],), (names[1],)] if of_teams else [tuple(names[:2]), tuple(names[2:])]
        games.append(
            Played(day, sides, rng.sample([rng.randint(500, 640), rng.randint(-150, 499)], 2))
        )
    return games


class Writer:
    def __init__(self, rng):
        self.rng, self.style = rng, rng.choice(DATE_STYLES)
        words = rng.choice(WORDS).split("|")
        self.date, self.game, self.team, self.player, self.score, *self.marks = words[:7]
        self.winner, self.total, self.opponent = words[7:]
        if rng.random() < 0.5:
            self.marks = ["1", "2"]

    def headed(self, noun, side):
        mark = self.marks[side]
        return f"{noun} {mark}" if mark.isdecimal() else f"{mark} {noun}"

    def games(self, season):
        columns = []
        is_split = len(season[0].sides[0]) > 1 and not self.marks[0].isdecimal()
        for side in (0, 1):
            if is_split:
                columns += [
                    (f"{self.marks[side]} {n + 1}", [game.sides[side][n] for game in season])
                    for n in (0, 1)
                ]
            else:
                names = [" & ".join(game.sides[side]) for game in season]
                columns.append((self.headed(self.team, side), names))
            columns.append((self.headed(self.score, side), [game.scores[side] for game in season]))
        extras = [
            (self.winner, [" & ".join(g.sides[g.scores[1] > g.scores[0]]) for g in season]),
            ("+/-", [abs(game.scores[0] - game.scores[1]) for game in season]),
        ]
        columns += self.rng.sample(extras, self.rng.randint(0, 2))
        return self.finish(season, columns, is_shuffled=True)

    def sides(self, season):
        rows = [(n, game, side) for n, game in enumerate(season, 1) for side in (0, 1)]
        if self.rng.random() < 0.3:
            rows.sort(key=lambda row: row[1].sides[row[2]])
        columns = [
            (self.team, [" & ".join(game.sides[side]) for _, game, side in rows]),
            (self.score, [game.scores[side] for _, game, side in rows]),
        ]
        if self.rng.random() < 0.5:
            columns.append((self.game, [number for number, _, _ in rows]))
        else:
            columns.insert(1, (self.opponent, [" & ".join(g.sides[1 - s]) for _, g, s in rows]))
            columns.append((f"{self.opponent} {self.score}", [g.scores[1 - s] for _, g, s in rows]))
        return self.finish([game for _, game, _ in rows], columns, is_shuffled=len(columns) == 3)

    def players(self, season):
        rows = [
            (number, game, name, game.scores[side])
            for number, game in enumerate(season, 1)
            for side, name in self.rng.sample([(s, n) for s in (0, 1) for n in game.sides[s]], 4)
        ]
        numbers, games, names, scores = zip(*rows, strict=True)
        columns = [(self.game, numbers), (self.player, names), (self.score, scores)]
        return self.finish(games, columns, is_shuffled=True)

    def column_for_each(self, season):
        scores = [
            {name: score for side, score in zip(g.sides, g.scores, strict=True) for name in side}
            for g in season
        ]
        names = sorted({name for game in scores for name in game})
        out = self.rng.choice(["", "-"])
        return self.finish(
            season, [(n, [game.get(n, out) for game in scores]) for n in names], True
        )

    def finish(self, games, columns, is_shuffled):
        """Add a date, other columns, a title and a row of sums; and write it all as CSV."""
        rng = self.rng
        summed = [
            h for h, cells in columns if h != self.game and any(isinstance(c, int) for c in cells)
        ]
        extras = [
            ("Wd", [f"{game.day:%A}" for game in games]),
            ("Sala", [rng.choice(["Hall", "Pub", "Annex"]) for _ in games]),
            ("Memo", [rng.choice(["", "", "", "close one"]) for _ in games]),
            ("Min", [rng.randint(35, 95) for _ in games]),
            ("Nil", [rng.randint(0, 3) for _ in games]),
        ]
        columns = columns + rng.sample(extras, rng.choice([0, 0, 1, 2]))
        columns.insert(0, (self.date, [f"{game.day:{self.style}}" for game in games]))
        if is_shuffled and rng.random() < 0.5:
            rng.shuffle(columns)
        rows = [[heading for heading, _ in columns], *zip(*(c for _, c in columns), strict=True)]
        if rng.random() < 0.4:
            sums = [
                sum(c for c in cells if isinstance(c, int)) if h in summed else ""
                for h, cells in columns
            ]
            sums[sums.index("")] = rng.choice(["", self.total])
            rows.append(sums)
        if rng.random() < 0.3:
            rows[:0] = [["Friday Spades"], []]
        csv.writer(out := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(rows)
        return out.getvalue()


def random_pad(rng, season):
    """Return a pad of running totals or of each hand's points, and the games that it holds."""
    is_running, is_numbered, lines, played = rng.random() < 0.6, rng.random() < 0.5, [], []
    for number in range(min(len(season), 4)):
        totals, hand, day = [0, 0], 0, date(2025, 1, 3) + timedelta(7 * number)
        while max(totals) < 500 or totals[0] == totals[1]:
            points = [rng.choice([41, 50, 62, 70, 83, 91, 150, -50, -70]) for _ in totals]
            totals, hand = [a + b for a, b in zip(totals, points, strict=True)], hand + 1
            cells = [
                day if hand == 1 else "",
                *[hand] * is_numbered,
                *(totals if is_running else points),
            ]
            lines.append(",".join(map(str, cells)))
        played.append(Played(day, [("Aces",), ("Kings",)], totals))
    header = "Date," + rng.choice(["Hand,", "Jako,"]) * is_numbered + "Aces,Kings"
    return "\n".join([header, *lines]), played


def random_grid(rng, season):
    names = rng.sample(TEAMS, rng.randint(3, 6))
    pairs = zip(rng.sample(list(combinations(names, 2)), 3), season, strict=False)
    played = [Played(None, [(a,), (b,)], game.scores) for (a, b), game in pairs]
    is_whole, cells = rng.random() < 0.5, {}
    for _, ((a,), (b,)), (ours, theirs) in played:
        cells[a, b], cells[b, a] = (f"{ours}-{theirs}", "") if is_whole else (ours, theirs)
    rows = [[rng.choice(["", "Team"]), *names]]
    rows += [[a, *(cells.get((a, b), "x" * (a == b)) for b in names)] for a in names]
    return "\n".join(",".join(map(str, row)) for row in rows), played


def random_sheet(rng):
    """Return the name of a layout, a sheet in that layout, and the games that it holds."""
    layout = rng.choice(
        ["games", "games", "games", "sides", "players", "column_for_each", "pad", "grid"]
    )
    season = random_season(rng, layout in ("games", "sides") and rng.random() < 0.6)
    if layout in ("pad", "grid"):
        return layout, *(random_pad if layout == "pad" else random_grid)(rng, season)
    return layout, getattr(Writer(rng), layout)(season), season
