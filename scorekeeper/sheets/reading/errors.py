"""Refusals that name a place in a file, and warnings about its rows."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.common.refusal import Fault, Refusal
from scorekeeper.common.words import quoted, series

MAX_FAULTS = 20
MAX_ROWS_NAMED = 10


class Column(NamedTuple):
    position: int  # from 0
    heading: str = ""
    offset: int = 0  # where its row starts, when several rows are joined end to end

    @property
    def letter(self) -> str:
        rest, last = divmod(self.position, 26)
        return (Column(rest - 1).letter if rest else "") + ascii_uppercase[last]

    def __str__(self) -> str:
        return f"{self.letter} ({quoted(self.heading)})" if self.heading else self.letter


def too_large(cause: str) -> Refusal:
    return Refusal("too_large", cause)


def unreadable(cause: str, row: int | None = None, parameter: str | None = None) -> Refusal:
    """Refuse a file that is no sheet we can read."""
    refusal = _refusal_at("unreadable_file", cause, row, None)
    if parameter:
        refusal.members["parameter"] = parameter
    return refusal


def invalid(cause: str, row: int, column: Column | None = None) -> Refusal:
    """Refuse a row, or one cell of it."""
    return _refusal_at("invalid_row", cause, row, column)


def ambiguous(
    cause: str,
    parameter: str,
    choices: Iterable[str] = (),
    row: int | None = None,
    column: Column | None = None,
) -> Refusal:
    """Ask a question that `parameter` answers. The likeliest of the `choices` comes first."""
    if choices := list(choices):
        answers = series((f"{parameter}={choice}" for choice in choices), "or")
        cause += f" Say {'which' if choices[1:] else 'so'} with {answers}."
    refusal = _refusal_at("ambiguous_file", cause, row, column)
    refusal.members.update(parameter=parameter, choices=choices)
    return refusal


def _refusal_at(code: str, cause: str, row: int | None, column: Column | None) -> Refusal:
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
    """Gathers bad rows, so that one refusal lists several to mend.

    As a context manager, it takes a refusal that is raised inside it.
    """

    def __init__(self, most: int = MAX_FAULTS) -> None:
        self._most, self._found = most, list[Refusal]()

    def __len__(self) -> int:
        return len(self._found)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal):
            self.add(error)
        return isinstance(error, Refusal)

    def add(self, refusal: Refusal) -> None:
        """Keep a bad row for later. Any other refusal, or one bad row too many, is raised."""
        if refusal.code != "invalid_row" and not self._found:
            raise refusal
        self._found.append(refusal)
        if len(self._found) >= self._most or refusal.code != "invalid_row":
            self.refuse()

    def refuse(self) -> None:
        """Raise the first refusal, if there is one, with the faults of the others added."""
        if self._found:
            (first, *others), self._found = self._found, []
            first.faults += [Fault(*fault) for other in others for fault in other.faults]
            raise first


class SheetWarning(Struct, omit_defaults=True):
    code: str
    text: str
    parameter: str | None = None
    choice: str | None = None  # the value of `parameter` that reads the file the other way
    count: int = 0  # of the rows that it is about
    rows: list[int] = []  # the first few of them


class Warnings:
    """Collects one warning for each code, with the first one's text and every one's row."""

    def __init__(self, earlier: Iterable[SheetWarning] = ()) -> None:
        self._by_code = {warning.code: deepcopy(warning) for warning in earlier}

    def add(
        self,
        code: str,
        text: str,
        row: int | None = None,
        parameter: str | None = None,
        choice: str | None = None,
    ) -> None:
        warning = self._by_code.get(code)
        if warning is None:
            warning = self._by_code[code] = SheetWarning(code, text, parameter, choice)
        if row is not None and row not in warning.rows[-1:]:
            warning.count += 1
            if len(warning.rows) < MAX_ROWS_NAMED:
                warning.rows.append(row)

    def __iter__(self) -> Iterator[SheetWarning]:
        return iter(self._by_code.values())
