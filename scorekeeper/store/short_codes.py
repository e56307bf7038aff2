"""Short codes that have not expired yet, and the wrong ones that were tried lately."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from scorekeeper.store.tables import instance, short_codes, wrong_codes

EXPIRED_AT_ONCE = 100


class CodeRow(NamedTuple):
    code: str
    resource: str
    role: str
    generation: int
    maker_role: str
    maker_seal: str
    expires_at: int


class Counted(NamedTuple):
    total: int
    earliest: int | None


def lock_codes(connection: Connection) -> None:
    """Wait for any other transaction that makes or tries a code, so that the counts are exact."""
    connection.execute(select(instance.c.name).where(instance.c.name == "secret").with_for_update())


def find_code(connection: Connection, code: str) -> CodeRow | None:
    """Find a code, even one that has expired."""
    row = connection.execute(select(short_codes).where(short_codes.c.code == code)).first()
    return CodeRow(**row._asdict()) if row else None


def add_code(connection: Connection, row: CodeRow, now: int) -> None:
    """Save a code, and clear away some that have expired."""
    old = select(short_codes.c.code).where(short_codes.c.expires_at <= now).limit(EXPIRED_AT_ONCE)
    connection.execute(short_codes.delete().where(short_codes.c.code.in_(old)))
    connection.execute(short_codes.insert(), row._asdict())


def count_codes(connection: Connection, resource: str, maker_role: str, now: int) -> Counted:
    """Count the live codes that a role has made for a game or a league, with their first expiry."""
    columns = short_codes.c
    query = select(func.count(), func.min(columns.expires_at)).where(
        columns.resource == resource, columns.maker_role == maker_role, columns.expires_at > now
    )
    return Counted(*connection.execute(query).one())


def count_wrong(connection: Connection, since: int, address: str | None) -> Counted:
    """Count the wrong codes from one address, or from all, with the time of the first."""
    query = select(func.count(), func.min(wrong_codes.c.at)).where(wrong_codes.c.at > since)
    if address is not None:
        query = query.where(wrong_codes.c.address == address)
    return Counted(*connection.execute(query).one())


def add_wrong(connection: Connection, attempt_id: str, address: str, now: int, since: int) -> None:
    """Count one wrong code, and clear away those that count no longer."""
    connection.execute(wrong_codes.delete().where(wrong_codes.c.at <= since))
    connection.execute(wrong_codes.insert(), {"id": attempt_id, "address": address, "at": now})
