"""Whist tournaments: everyone partners everyone once and opposes everyone twice.

Each is grown from its first round by adding 1 to every player's number, round after round.
With 4n players the numbers wrap at 4n - 1 and the last player stays put; with 4n + 1, player 0
sits out first. The first rounds were found by a backtracking search, and a test proves each.
"""

Table = tuple[int, ...]  # the first two play the last two

_FIRST_ROUNDS = {
    4: "3 2 0 1",
    5: "4 1 2 3",
    8: "7 0 6 2, 5 4 3 1",
    9: "1 2 3 6, 4 8 5 7",
    12: "11 2 4 7, 8 6 5 1, 9 3 0 10",
    13: "8 2 1 4, 11 6 12 3, 7 5 9 10",
    16: "15 0 9 2, 12 1 7 13, 3 4 14 11, 6 8 10 5",
    17: "11 4 8 16, 3 9 7 10, 14 12 5 6, 13 1 15 2",
    20: "19 17 9 3, 2 5 1 11, 18 0 14 12, 15 7 16 4, 13 8 10 6",
    21: "12 19 7 17, 5 4 1 18, 6 14 16 13, 11 2 10 8, 20 15 9 3",
    24: "23 7 6 21, 4 2 19 14, 8 9 5 12, 1 10 0 17, 3 13 18 15, 22 11 20 16",
    25: "17 12 5 24, 7 9 6 23, 4 3 19 8, 10 13 15 2, 1 16 22 18, 11 20 21 14",
    28: "27 4 18 5, 17 14 13 20, 22 10 2 8, 26 1 19 9, 3 11 6 15, 21 25 16 0, 12 7 24 23",
    29: "28 27 11 23, 21 6 26 22, 12 2 10 5, 17 19 20 9, 15 18 4 24, 25 3 7 13, 8 16 14 1",
    32: "31 3 16 11, 22 30 26 23, 8 29 21 20, 12 6 1 18, "
    "9 27 25 10, 14 7 28 17, 15 19 4 13, 2 0 5 24",
    33: "8 1 4 14, 7 24 5 6, 18 27 28 32, 11 30 13 19, "
    "25 3 12 15, 9 17 20 2, 10 22 26 31, 23 21 16 29",
}
SIZES = tuple(_FIRST_ROUNDS)


def whist(players: int) -> list[list[Table]]:
    first = [tuple(map(int, table.split())) for table in _FIRST_ROUNDS[players].split(",")]
    rounds = players - 1 + players % 2
    return [
        [tuple(_moved(player, step, rounds) for player in table) for table in first]
        for step in range(rounds)
    ]


def _moved(player: int, step: int, wrap: int) -> int:
    if wrap == 9:
        # No first round works modulo 9. One does on a grid of three by three that wraps both ways.
        return (player // 3 + step // 3) % 3 * 3 + (player + step) % 3
    return player if player == wrap else (player + step) % wrap
