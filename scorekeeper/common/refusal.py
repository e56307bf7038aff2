"""How every layer says no: a stable code, a sentence for the table, and the fields at fault."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from scorekeeper.common.words import MAX_QUOTE_LENGTH, printable, quoted, series

Path = tuple[str | int, ...]
RETRY_AFTER = "retry_after"


class Fault(NamedTuple):
    path: Path
    detail: str


class Refusal(Exception):
    def __init__(self, code: str, detail: str, *at: Path, faults: Iterable[Fault] = ()) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.faults = [*(Fault(path, detail) for path in at), *faults]
        # Further members of the problem document, such as the hand that was contradicted.
        self.members: dict[str, object] = {}


class relocated:
    """Make the refusals that are raised inside the block point at the caller's fields."""

    def __init__(self, move: Callable[[Path], Path]) -> None:
        self._move = move

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Refusal):
            error.faults = [Fault(self._move(path), detail) for path, detail in error.faults]


def rate_limited(detail: str, wait_seconds: int) -> Refusal:
    refusal = Refusal("rate_limited", detail)
    refusal.members[RETRY_AFTER] = wait_seconds
    return refusal


def check_range(what: str, value: int, low: int, high: int, *at: Path) -> int:
    if not low <= value <= high:
        detail = f"{what} must be from {low} to {high}, not {printable(value)}."
        raise Refusal("out_of_range", detail, *at)
    return value


def check_choice(what: str, value: str, choices: Collection[str], *at: Path) -> str:
    if value not in choices:
        detail = f"{what} must be {series(choices, 'or')}, not {quoted(value)}."
        raise Refusal("out_of_range", detail + suggestion(value, choices), *at)
    return value


def suggestion(word: str, known: Collection[str]) -> str:
    spelt = {each.lower(): each for each in known}
    close = get_close_matches(word[:MAX_QUOTE_LENGTH].lower(), list(spelt), n=1)
    return f' Did you mean "{spelt[close[0]]}"?' if close else ""
