"""Idempotency keys, saved in the transaction of the write that they guard."""

from typing import NamedTuple

from sqlalchemy import Connection, Insert, bindparam, select, tuple_

from scorekeeper.store.tables import idempotency_keys as keys


class Scope(NamedTuple):
    resource: str
    role: str
    key: str


class Used(NamedTuple):
    fingerprint: str
    result: str
    at: int


_SCOPE = (keys.c.resource, keys.c.role, keys.c["key"])
_FIND = select(keys.c.fingerprint, keys.c.result, keys.c.at).where(
    *(column == bindparam(column.name) for column in _SCOPE)
)


def find_key(connection: Connection, scope: Scope) -> Used | None:
    row = connection.execute(_FIND, scope._asdict()).first()
    return Used(*row) if row else None


def save_key(connection: Connection, insert_new: Insert, scope: Scope, used: Used) -> bool:
    """False if it is taken. It waits for a transaction that is saving the same one."""
    values = {**scope._asdict(), **used._asdict()}
    return connection.execute(insert_new.returning(keys.c.at), values).first() is not None


def expire_keys(connection: Connection, before: int, most: int) -> int:
    old = select(*_SCOPE).where(keys.c.at < before).limit(most)
    return connection.execute(keys.delete().where(tuple_(*_SCOPE).in_(old))).rowcount
