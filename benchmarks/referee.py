"""What a card costs late in a fully refereed game, against the same card in its first hand."""

import http.client
import json
import random
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import mean, median

from benchmarks.harness import HOST, Running, arguments, scratch_database, serving, verdict
from scorekeeper.referee.deal import Entered, deal_for, deck_of
from scorekeeper.referee.legality import legal_cards
from scorekeeper.referee.tricks import played_out
from scorekeeper.rules.hand import blank_hand
from scorekeeper.rules.house_rules import DEFAULTS
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import VARIANTS

LATE_HAND, ROUNDS, TARGET = 20, 5, 1.5
TABLE = Table(VARIANTS["partners"], DEFAULTS, ("Ada", "Ben", "Cy", "Di"))
DEALER = 3

Write = tuple[str, object]


def a_hand(seed: int) -> tuple[list[Write], list[Write]]:
    """The writes that bid and deal a hand, and those that play it."""
    rng, deck = random.Random(seed), deck_of(TABLE)
    shuffled = rng.sample(deck.cards, len(deck.cards))
    piles = [shuffled[seat::4] for seat in range(4)]
    opening: list[Write] = [("", {"dealer": DEALER, "seats": [{"bid": 3}] * 4})]
    opening += [(f"/cards/{seat}", {"cards": pile}) for seat, pile in enumerate(piles)]
    entered = tuple(Entered(deck.set_of(pile)) for pile in piles)
    progress = played_out(deal_for(TABLE, blank_hand(TABLE.variant, 1, DEALER), entered))
    while not progress.is_over:
        seat = progress.turn or 0
        progress = progress.after(seat, rng.choice(legal_cards(progress, seat)))
    return opening, [
        (f"/plays/{p.number}", {"seat": p.seat, "card": p.card}) for p in progress.plays
    ]


class Scorer:
    def __init__(self, server: Running, connection: http.client.HTTPConnection) -> None:
        body = {"players": [{"name": name} for name in TABLE.names], "rules": {"target": 0}}
        game = server.call("POST", "/v1/games", body)
        self._path, self._connection = f"/v1/games/{game['id']}", connection
        self._headers = {"Authorization": f"Bearer {game['tokens']['score']}"}

    def send(self, hand: int, write: Write) -> float:
        """Milliseconds from the request to the last byte of its answer."""
        path, body = f"{self._path}/hands/{hand}{write[0]}", json.dumps(write[1]).encode()
        start = time.perf_counter()
        self._connection.request("PUT", path, body, self._headers)
        response = self._connection.getresponse()
        text = response.read()
        took = time.perf_counter() - start
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {text[:300]!r}")
        return took * 1000


def one_round(server: Running, seed: int) -> Iterator[tuple[float, float]]:
    """Two games take the same cards turn about, so that the machine's moods fall on both."""
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=60)) as connection:
        early, late = Scorer(server, connection), Scorer(server, connection)
        for hand in range(1, LATE_HAND):
            opening, plays = a_hand(seed * LATE_HAND + hand)
            for write in opening + plays:
                late.send(hand, write)
        opening, plays = a_hand(seed * LATE_HAND)
        for write in opening:
            early.send(1, write)
            late.send(LATE_HAND, write)
        for write in plays:
            yield early.send(1, write), late.send(LATE_HAND, write)


def main() -> None:
    options = arguments(__doc__).parse_args()
    with scratch_database(options.postgres) as url, serving(url, workers=1) as server:
        early, late = zip(
            *(p for seed in range(ROUNDS) for p in one_round(server, seed)), strict=True
        )
    for name, average in (("median", median), ("mean", mean)):
        print(
            f"A card, {name}: {average(early):.2f} ms in hand 1, {average(late):.2f} ms in hand 20"
        )
        ratio = average(late) / average(early)
        verdict(f"A card in hand 20 over one in hand 1, {name}", ratio, TARGET, at_most=True)


if __name__ == "__main__":
    main()
