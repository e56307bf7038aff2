"""Recognises what a league already has: rows, rows that have changed since, and similar names.

An imported game is stored with a fingerprint of its row, so what goes into one can never change.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

from msgspec import json

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.requests import ImportedGame
from scorekeeper.league.results import PAIR_JOINER, Result
from scorekeeper.league.roster import Roster, name_key
from scorekeeper.sheets.reading.cells import partners_in

# What makes a game the same in another file, in JSON's types: its day and sides, and its result.
Identity = tuple[object, object]

_MIN_MISTYPED_LENGTH = 6  # letters; "Janet" and "Jane" are two people
_WORD = re.compile(r"[^\W\d]+|\d+")
# A record, a seed or a footnote: "(1-0)", "[a]", "#3", "3-1" at the end, or a raised figure.
_MARK = re.compile(
    r"[(\[](?:[^()\[\]\d]{0,9}\d[^()\[\]]{0,19}|\w)[)\]]|^#\d+|\s\d+(?:[-\u2013]\d+){1,2}$"
    r"|[\xb9\xb2\xb3\u2070-\u2079]"
)


@lru_cache(maxsize=10_000)  # a hundred people make that many pairs
def side_identity(label: str) -> tuple[str, ...]:
    """Return what stays the same in a side's name, whatever its case or its players' order."""
    return tuple(sorted(map(name_key, partners_in(label))))


class Fingerprinter:
    """Makes the fingerprints of one file, in which two equal rows are two games."""

    def __init__(self) -> None:
        self._repeats = dict[bytes, int]()

    def of_row(self, identity: Identity) -> str:
        """Return digests of the meeting and the result, and which repeat of them this is."""
        both = _digests(identity)
        self._repeats[both] = repeat = self._repeats.get(both, 0) + 1
        return f"{both.hex(':', 8)}:{repeat}"


def first_fingerprint(identity: Identity) -> str:
    """Return the fingerprint of the first such row in a file."""
    return f"{_digests(identity).hex(':', 8)}:1"


def _digests(identity: Identity) -> bytes:
    meeting = blake2b(json.encode(identity[0]), digest_size=8).digest()
    return meeting + blake2b(json.encode(identity[1]), digest_size=8).digest()


def with_row_id(fingerprint: str, row_id: str, details: str) -> str:
    """Add digests of the row's id, if it has one, and of the other cells that decide its game."""
    if not row_id:
        return fingerprint
    id_digest = blake2b(name_key(row_id).encode(), digest_size=6).hexdigest()
    return f"{fingerprint}:{id_digest}:{blake2b(details.encode(), digest_size=3).hexdigest()}"


class _Parts(NamedTuple):
    meeting: str
    row: str  # the whole fingerprint, as release 0.1.0 stored it
    row_id: str
    details: str


def _parts(fingerprint: str) -> _Parts:
    parts = [*fingerprint.split(":"), "", "", "", ""]
    return _Parts(parts[0], ":".join(filter(None, parts[:3])), parts[3], parts[4])


def _content(played_at: datetime | None, totals: Iterable[tuple[str, int | None]]) -> int:
    sides = frozenset((side_identity(name), total) for name, total in totals)
    return hash((played_at and played_at.replace(microsecond=0), sides))


class KnownGames:
    """A league's games. Each answers for one row of a file, so a row that was copied is new."""

    def __init__(
        self,
        fingerprints: Iterable[tuple[str, str | None]],
        results: Callable[[], Iterable[Result]],
        roster: Roster,
    ) -> None:
        """`fingerprints` come after their games' ids. `results` is called only if it is needed."""
        self._results, self._roster = results, roster
        self._fingerprints: dict[str, str | None] = {}  # by the game's id, oldest first
        self._by_row: dict[str, str] = {}
        self._labels: set[int] = set()  # hashes of the meetings and the ids of rows
        self._by_content: dict[int, list[str]] | None = None
        for game_id, fingerprint in paced(fingerprints):
            self._fingerprints[game_id] = fingerprint
            if fingerprint:
                parts = _parts(fingerprint)
                self._by_row[parts.row] = game_id
                self._labels.update(map(hash, filter(None, (parts.meeting, parts.row_id))))

    def claim(self, game: ImportedGame, claimed: set[str]) -> str | None:
        """Return the id of the league's game that this row is, and add it to `claimed`."""
        rows = (_parts(game.fingerprint).row, *game.older_fingerprints)
        found = [game.game_id if game.game_id in self._fingerprints else None]
        found += map(self._by_row.get, rows)
        if game.game_id and not any(found):
            # A restored league has the same games under other ids.
            found += self._with_content(_content(game.request.played_at, game.totals))
        if game_id := next((each for each in found if each and each not in claimed), None):
            claimed.add(game_id)
        return game_id

    def came_from(self, game_id: str, game: ImportedGame) -> bool:
        """Say whether the game came from a row like this one, rather than being known by its id."""
        row = _parts(self._fingerprints[game_id] or "").row
        return row in (_parts(game.fingerprint).row, *game.older_fingerprints)

    def may_have_changed(self, game: ImportedGame, game_id: str | None) -> bool:
        """Say whether a row needs `find_changed` to decide. `game_id` is what it claimed."""
        new = _parts(game.fingerprint)
        if game_id is None:
            return bool(new.row_id and self._labels & {hash(new.row_id), hash(new.meeting)})
        old = _parts(self._fingerprints[game_id] or "")
        return bool(new.row_id) and old[:3] == new[:3] and old.details != new.details

    def find_changed(
        self, games: Iterable[ImportedGame], not_deleted: Callable[[Sequence[GameId]], set[GameId]]
    ) -> dict[int, GameId]:
        """Return, by its index among `games`, the game of each row that has changed under its id.

        It needs the whole file: a row that was only given another number has not changed.
        `not_deleted` picks from some games those that are still in the league.
        """
        claimed, changed, is_continued = set[str](), {}, False
        doubtful: list[tuple[int, str, bool, bool]] = []
        for index, game in enumerate(games):
            game_id = self.claim(game, claimed)
            is_continued |= bool(game_id and self._fingerprints[game_id] == game.fingerprint)
            if self.may_have_changed(game, game_id) and game_id:
                changed[index] = GameId(game_id)
            elif self.may_have_changed(game, game_id):
                is_dated = game.request.played_at is not None
                doubtful.append((index, game.fingerprint, game.has_lasting_id, is_dated))
        by_label, left = defaultdict(list), list[GameId](changed.values())
        for game_id, fingerprint in paced(self._fingerprints.items()):
            if fingerprint and game_id not in claimed:
                old = _parts(fingerprint)
                by_label[old.row_id or old.meeting].append((GameId(game_id), old.meeting))
                left.append(GameId(game_id))
        alive = not_deleted(left)
        changed = {index: game_id for index, game_id in changed.items() if game_id in alive}
        for index, fingerprint, is_lasting, is_dated in paced(doubtful):
            new = _parts(fingerprint)
            # Release 0.1.0 kept no ids, so its games go by their day and sides.
            for label in (new.row_id, new.meeting) if is_lasting else (new.row_id,):
                # Each week's file may number its games from 1 again.
                fits = (
                    game_id
                    for game_id, meeting in reversed(by_label.get(label, [])[-50:])
                    if is_lasting or is_continued or (is_dated and meeting == new.meeting)
                )
                if index not in changed and (found := next(filter(alive.__contains__, fits), None)):
                    alive.remove(changed.setdefault(index, found))
        return changed

    def missing_meetings(self, claimed: set[str]) -> set[str]:
        """Return the meetings of the imported games that no row has claimed."""
        left = (f for game_id, f in paced(self._fingerprints.items()) if game_id not in claimed)
        return {meeting_of(fingerprint) for fingerprint in left if fingerprint}

    def has_meeting(self, game: ImportedGame) -> bool:
        return hash(meeting_of(game.fingerprint)) in self._labels

    def _with_content(self, content: int) -> list[str]:
        if self._by_content is None:
            self._by_content = {}
            for result in map(self._roster.resolved, paced(self._results())):
                # A game's own score sheet may name a side by its players, though they are a team.
                teams = [side.team_key for side in result.sides]
                players = [
                    PAIR_JOINER.join(side.starters) or side.team_key for side in result.sides
                ]
                totals = [side.total for side in result.sides]
                for keys in product(*map(set, zip(teams, players, strict=True))):
                    named = zip(map(self._roster.name_of, keys), totals, strict=True)
                    self._by_content.setdefault(_content(result.played_at, named), []).append(
                        result.id
                    )
        return self._by_content.get(content, [])[:50]


def meeting_of(fingerprint: str) -> str:
    """Return the part of a fingerprint that stands for the day and the sides alone."""
    return fingerprint.partition(":")[0]


def lookalikes(names: Iterable[str], new: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each pair of an earlier name and a new one that is like it."""
    seen: dict[int, str] = {}
    for name in names:
        pause()
        forms = list(map(hash, _forms(name)))
        if name in new and (twin := next(filter(None, map(seen.get, forms)), None)):
            yield twin, name
        seen.update(dict.fromkeys(forms, name))


def _forms(name: str) -> Iterator[tuple[str, ...]]:
    """Yield the name's sorted words, whole and then with each letter dropped in turn.

    Two names that are one slip apart have one of these forms in common.
    """
    words = [word for word in _WORD.findall(name.casefold()) if word not in ("and", "the")]
    if (unmarked := _MARK.sub(" ", name)) != name and unmarked.strip():
        yield from _forms(unmarked)
    yield tuple(sorted(words)) or (name,)
    for place, word in enumerate(words[:3]):
        if len(word) >= _MIN_MISTYPED_LENGTH and word.isalpha():
            for at in range(min(len(word), 12)):
                yield tuple(
                    sorted([*words[:place], word[:at] + word[at + 1 :], *words[place + 1 :]])
                )
