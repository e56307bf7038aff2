"""What we say about a file: refusals that name the place, and warnings."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.common.refusal import Fault, Refusal
from scorekeeper.common.words import quoted, series

MOST_FAULTS = 20
MOST_ROWS_NAMED = 10


class Column(NamedTuple):
    place: int
    heading: str = ""

    @property
    def letter(self) -> str:
        rest, last = divmod(self.place, 26)
        return (Column(rest - 1).letter if rest else "") + ascii_uppercase[last]

    def __str__(self) -> str:
        return f"{self.letter} ({quoted(self.heading)})" if self.heading else self.letter


def too_large(cause: str) -> Refusal:
    return Refusal("too_large", cause)


def unreadable(cause: str, row: int | None = None, parameter: str | None = None) -> Refusal:
    refusal = _placed("unreadable_file", cause, row, None)
    if parameter:
        refusal.members["parameter"] = parameter
    return refusal


def invalid(cause: str, row: int, column: Column | None = None) -> Refusal:
    return _placed("invalid_row", cause, row, column)


def ambiguous(
    cause: str,
    parameter: str,
    choices: Iterable[str] = (),
    row: int | None = None,
    column: Column | None = None,
) -> Refusal:
    if choices := list(choices):
        cause += f" Say which with {series((f'{parameter}={c}' for c in choices), 'or')}."
    refusal = _placed("ambiguous_file", cause, row, column)
    refusal.members.update(parameter=parameter, choices=choices)
    return refusal


def _placed(code: str, cause: str, row: int | None, column: Column | None) -> Refusal:
    if row is None:
        return Refusal(code, cause)
    if column is None:
        refusal = Refusal(code, f"Row {row}: {cause}", ("rows", row))
    else:
        refusal = Refusal(
            code, f"Row {row}, column {column}: {cause}", ("rows", row, column.letter)
        )
        refusal.members["column"] = column.letter
    refusal.members["row"] = row
    return refusal


class Faults:
    """Gathers bad rows, so that one refusal lists several to mend."""

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, refusal: Refusal) -> None:
        self._found.append(refusal)
        if len(self._found) >= MOST_FAULTS or refusal.code != "invalid_row":
            self.refuse()

    def refuse(self) -> None:
        if self._found:
            (first, *others), self._found = self._found, []
            first.faults += [Fault(*fault) for other in others for fault in other.faults]
            raise first


class Remark(Struct, omit_defaults=True):
    code: str
    text: str
    parameter: str | None = None
    count: int = 0  # of the rows that it is about
    rows: list[int] = []  # the first few of them


class Warnings:
    """One remark for each code, however many rows earn it. The first one's words stand."""

    def __init__(self) -> None:
        self._by_code: dict[str, Remark] = {}

    def add(
        self, code: str, text: str, row: int | None = None, parameter: str | None = None
    ) -> None:
        remark = self._by_code.get(code)
        if remark is None:
            remark = self._by_code[code] = Remark(code, text, parameter)
        if row is not None and row not in remark.rows[-1:]:
            remark.count += 1
            if len(remark.rows) < MOST_ROWS_NAMED:
                remark.rows.append(row)

    def __iter__(self) -> Iterator[Remark]:
        return iter(self._by_code.values())
