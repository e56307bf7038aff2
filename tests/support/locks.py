"""Tells a test whether the write lock was held when something was called."""

from contextlib import contextmanager


def watch_lock(backend, monkeypatch):
    """Returns a function that says whether a write transaction is open now."""
    held, writing = [], backend.database.writing

    @contextmanager
    def watched():
        with writing() as connection:
            held.append(True)
            try:
                yield connection
            finally:
                held.pop()

    monkeypatch.setattr(backend.database, "writing", watched)
    return lambda: bool(held)


def watch_calls(backend, monkeypatch, module, name):
    """Returns a list that gains, for each call of a function, whether the lock was held."""
    is_locked, function, calls = watch_lock(backend, monkeypatch), getattr(module, name), []

    def watched(*args):
        calls.append(is_locked())
        return function(*args)

    monkeypatch.setattr(module, name, watched)
    return calls
