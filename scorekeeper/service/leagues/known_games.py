"""Tells the games of an import that a league already has from those that are new to it."""

from sqlalchemy import Connection

from scorekeeper.league.book import paced
from scorekeeper.league.submissions import Arrival
from scorekeeper.service.leagues.views import pause
from scorekeeper.store import league_games
from scorekeeper.store.leagues import LeagueRow


class KnownGames:
    """Each of the league's games answers for one arrival, so a row that was copied is new."""

    def __init__(self, connection: Connection, row: LeagueRow) -> None:
        self._ids: set[str] = set()
        self._fingerprints: set[str] = set()
        self._meetings: set[str] = set()
        for game_id, fingerprint in paced(league_games.all_fingerprints(connection, row), pause):
            self._ids.add(game_id)
            if fingerprint:
                self._fingerprints.add(fingerprint)
                self._meetings.add(_meeting(fingerprint))
        self._rematches: list[tuple[int, str]] = []
        self.own: list[int] = []  # the arrivals known only by their ids

    def has(self, index: int, arrival: Arrival) -> bool:
        by_id, by_row = arrival.game_id in self._ids, arrival.fingerprint in self._fingerprints
        self._ids.discard(arrival.game_id)
        self._fingerprints.discard(arrival.fingerprint)
        if by_id and not by_row:
            self.own.append(index)
        elif not by_row and (meeting := _meeting(arrival.fingerprint)) in self._meetings:
            self._rematches.append((index, meeting))
        return by_id or by_row

    def possible_corrections(self) -> list[int]:
        """New arrivals with the day and sides of an imported game that did not arrive again."""
        left = self._fingerprints if self._rematches else ()
        missed = set(map(_meeting, paced(left, pause)))
        return [index for index, meeting in self._rematches if meeting in missed]


def _meeting(fingerprint: str) -> str:
    return fingerprint.partition(":")[0]
