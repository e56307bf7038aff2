"""Idempotency keys: a request that carries a known one is never applied again."""

import time
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.service.backend import Backend
from scorekeeper.store.idempotency import Scope, Used, expire_keys, find_key, save_key

KEPT_DAYS = 30
EXPIRED_AT_ONCE = 500


class Retry(NamedTuple):
    key: str
    fingerprint: str  # of the method, the path and the body


def earlier_use(
    connection: Connection, resource: str, role: str, retry: Retry | None
) -> Used | None:
    return find_key(connection, Scope(resource, role, retry.key)) if retry else None


def record_key(
    connection: Connection, resource: str, role: str, retry: Retry | None, result: str = ""
) -> Used | None:
    """Save a key with its `result`, or return its earlier use if it was saved before."""
    if retry is None:
        return None
    scope, used = (
        Scope(resource, role, retry.key),
        Used(retry.fingerprint, result, int(time.time())),
    )
    if save_key(connection, scope, used):
        return None
    return find_key(connection, scope)


def earlier_result(
    connection: Connection, resource: str, role: str, retry: Retry | None, result: str = ""
) -> str | None:
    """Return the result of this request's first try. If this is it, save `result` instead."""
    used = record_key(connection, resource, role, retry, result)
    if used and retry and used.fingerprint != retry.fingerprint:
        raise key_reused()
    return used.result if used else None


def key_reused() -> Refusal:
    detail = "That Idempotency-Key was already used for a different request. Make a new one."
    return Refusal("idempotency_key_reused", detail)


def require_random_key(retry: Retry | None) -> Retry | None:
    """Refuse a creation's key unless it is a random UUID.

    Repeating a creation's key yields the tokens, so the key is as secret as they are.
    """
    if retry is None:
        return None
    try:
        key = UUID(retry.key)
    except ValueError:
        key = UUID(int=0)
    # Version 7 has a clock in front, and 74 random bits after it.
    if key.version not in (4, 7):
        detail = "To create something, the Idempotency-Key must be a random UUID (version 4)."
        raise Refusal("invalid_header", detail)
    return retry._replace(key=str(key))


def expire_old_keys(backend: Backend) -> None:
    before = int(time.time()) - KEPT_DAYS * 24 * 3600
    while True:
        with backend.database.writing() as connection:
            if expire_keys(connection, before, EXPIRED_AT_ONCE) < EXPIRED_AT_ONCE:
                return
        time.sleep(0.05)


def claim_key(backend: Backend, resource: str, role: str, retry: Retry | None) -> None:
    """Save the key of a request of many transactions, whose parts have keys of their own."""
    if retry:
        with backend.database.writing() as connection:
            earlier_result(connection, resource, role, retry)
