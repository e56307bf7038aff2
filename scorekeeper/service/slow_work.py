"""Keeps slow work from delaying other tables: it takes turns, and it holds no lock.

A write often learns only under its lock that it needs something slow, such as a large draw. It
asks `outside_lock` for it. The transaction is then rolled back, the work is done, and the write
runs again from its start and finds the result ready.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from scorekeeper.common.refusal import Refusal

MAX_SECONDS_IN_LINE = 45
# Later turns are short, since another request waits for one after each statement to PostgreSQL.
FIRST_TURN_SECONDS, LATER_TURN_SECONDS = 0.004, 0.001
MAX_REST_SECONDS = 0.02
# After this many, what the work depends on is changing too fast, and it is done under the lock.
MAX_RERUNS = 10
P = ParamSpec("P")
T = TypeVar("T")

_turn_ends = 0.0


def take_turns(is_another_writing: Callable[[], bool]) -> None:
    """Let gevent look at its sockets, if it has not for a while.

    A write to PostgreSQL gives up the worker after each of its many statements, and would wait for
    a whole turn each time. So while one is under way, rest for as long as the turn has lasted.
    """
    if (now := time.monotonic()) > _turn_ends:
        rest_ends = now + min(now - _turn_ends + LATER_TURN_SECONDS, MAX_REST_SECONDS)
        time.sleep(1e-6)  # with 0 it would not look, and with much more it would idle for 1 ms
        while is_another_writing() and time.monotonic() < rest_ends:
            time.sleep(LATER_TURN_SECONDS)
        begin_turn(LATER_TURN_SECONDS)


def begin_turn(seconds: float = FIRST_TURN_SECONDS) -> None:
    """Note that a request has just been given the worker, so that a short one never pauses."""
    global _turn_ends
    _turn_ends = time.monotonic() + seconds


def try_each(items: Iterable[T], work: Callable[[T], object]) -> None:
    """Do the work for every item, even if some fail. Then raise the first error, if any."""
    errors = []
    for item in items:
        try:
            work(item)
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


class Turns:
    """Lets only a few requests of one kind run at once in a worker. The others wait in line."""

    def __init__(self, at_once: int, what: str) -> None:
        self._free, self._what = threading.BoundedSemaphore(at_once), what

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._free.acquire(timeout=MAX_SECONDS_IN_LINE):
            detail = f"The server is busy with other {self._what}. Send this again shortly."
            raise Refusal("unavailable", detail)
        try:
            yield
        finally:
            self._free.release()


class _Runs:
    """What one write keeps from each of its runs to the next."""

    def __init__(self) -> None:
        self.reruns = 0
        self.results: list[tuple[object, Any]] = []
        self.values: dict[tuple[str, int], Any] = {}
        self.values_used: dict[str, int] = defaultdict(int)


class _WorkFirst(Exception):
    def __init__(self, key: object, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


_current: ContextVar[_Runs | None] = ContextVar("runs", default=None)


def rerunnable(write: Callable[P, T]) -> Callable[P, T]:
    """Allow `outside_lock` to run a function again. It may commit only as its last step."""

    @wraps(write)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        runs = _Runs()
        while True:
            token = _current.set(runs)
            try:
                return write(*args, **kwargs)
            except _WorkFirst as first:
                key, work = first.key, first.work
            finally:
                _current.reset(token)
            try:
                runs.results.append((key, work()))
            except Refusal as refusal:  # the write may have one that outranks it
                runs.results.append((key, refusal))
            runs.reruns += 1
            runs.values_used.clear()

    return run


def outside_lock(
    key: object,
    work: Callable[[], T],
    is_current: Callable[[T], bool] = lambda result: True,
    under_lock: Callable[[], T] | None = None,
) -> T:
    """Return the result of `work`, which is done while this write holds no lock.

    `key` is all that the result depends on, and is compared with `==`. `work` must not use the
    write's connection, which is closed by then. Where the write cannot be run again, `under_lock`
    is called instead, or else `work` itself.
    """
    runs = _current.get()
    for known, result in reversed(runs.results if runs else ()):
        if known == key and isinstance(result, Refusal):
            raise result
        if known == key and is_current(result):
            return result  # type: ignore[no-any-return]
    if runs is None or runs.reruns >= MAX_RERUNS:
        return (under_lock or work)()
    raise _WorkFirst(key, work)


def kept_between_runs(kind: str, make: Callable[[], T]) -> T:
    """Return the one thing of this kind that the write has, making it on first use."""
    runs = _current.get()
    if runs is None:
        return make()
    if (kind, 0) not in runs.values:
        runs.values[kind, 0] = make()
    return runs.values[kind, 0]  # type: ignore[no-any-return]


def same_on_rerun(kind: str, make: Callable[[], T]) -> T:
    """Make an id or read the clock, such that a second run gets the same value."""
    runs = _current.get()
    if runs is None:
        return make()
    runs.values_used[kind] += 1
    which = kind, runs.values_used[kind]
    if which not in runs.values:
        runs.values[which] = make()
    return runs.values[which]  # type: ignore[no-any-return]
