"""The SQL that an app sends."""

from contextlib import contextmanager

from sqlalchemy import event


@contextmanager
def statements(backend):
    sent = []

    def note(connection, cursor, statement, *_):
        sent.append(statement)

    event.listen(backend.database.engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        event.remove(backend.database.engine, "before_cursor_execute", note)
