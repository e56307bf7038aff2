"""QR codes, for a page to draw or a terminal to print."""

LONGEST_LINK = 1000
QUIET_ZONE = 2
# Black on white whatever the terminal's own colours: many cameras cannot read a negative.
_BLACK_ON_WHITE, _RESET = "\x1b[30;107m", "\x1b[0m"
_BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}


def rows(link: bytes, border: int = 0) -> list[str]:
    """From the top, with 1 for a dark square and 0 for a light one."""
    import segno

    code = segno.make_qr(link)
    return ["".join(map(str, row)) for row in code.matrix_iter(border=border)]


def for_terminal(link: str) -> str:
    """Two rows to a line, which makes the squares square."""
    squares = rows(link.encode(), QUIET_ZONE)
    squares.append("0" * len(squares))  # a code always has an odd number of rows
    lines = (
        "".join(_BLOCKS[above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(squares[::2], squares[1::2], strict=True)
    )
    return "\n".join(f"  {_BLACK_ON_WHITE}{line}{_RESET}" for line in lines)
