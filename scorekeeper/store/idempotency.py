"""Idempotency keys, saved in the transaction of the write that they guard."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, tuple_

from scorekeeper.store.prepared import Prepared, command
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
_THIS = [column == bindparam(column.name) for column in _SCOPE]
_FIND = Prepared(select(keys.c.fingerprint, keys.c.result, keys.c.at).where(*_THIS))
# As text, since both databases spell it alike and Core has it only for each apart.
_SAVE = command(
    "INSERT INTO idempotency_keys (resource, role, key, fingerprint, result, at) "
    "VALUES (:resource, :role, :key, :fingerprint, :result, :at) ON CONFLICT DO NOTHING"
)


def find_key(connection: Connection, scope: Scope) -> Used | None:
    rows = _FIND.rows(connection, scope._asdict())
    return Used(*rows[0]) if rows else None


def save_key(connection: Connection, scope: Scope, used: Used) -> bool:
    """Save a key, or return False if it is taken. It waits for a transaction with the same key."""
    return bool(_SAVE.run(connection, {**scope._asdict(), **used._asdict()}).rowcount)


def expire_keys(connection: Connection, before: int, most: int) -> int:
    old = select(*_SCOPE).where(keys.c.at < before).limit(most)
    return connection.execute(keys.delete().where(tuple_(*_SCOPE).in_(old))).rowcount
