"""Posts one message, signed as Standard Webhooks 1.0 says. This alone calls other servers."""

import base64
import hmac
import logging
import ssl
import time
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from scorekeeper import __version__
from scorekeeper.league.webhook_addresses import Address

TIMEOUT_SECONDS = 10  # for all of an attempt, from looking up the host to the reply's headers


class Reply(NamedTuple):
    """What an attempt came to. It never holds the address, or the receiver's own words."""

    status: int | None
    problem: str | None = None
    retry_after: float = 0


def signed_headers(key: bytes, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


def post(address: Address, body: bytes, headers: dict[str, str]) -> Reply:
    """Post straight to the address: through no proxy, after no redirect, and reading no body."""
    # Imported here, so that a server with no webhooks never spends the time.
    import gevent
    import urllib3
    from urllib3 import exceptions

    logging.getLogger("urllib3").setLevel(logging.CRITICAL)  # its warnings quote the address
    pool = (
        urllib3.HTTPSConnectionPool(address.host, address.port, ssl_context=_tls_context())
        if address.is_https
        else urllib3.HTTPConnectionPool(address.host, address.port)
    )
    own = {"Content-Type": "application/json", "User-Agent": f"scorekeeper/{__version__}"}
    try:
        # urllib3 times each read by itself, so alone it would wait for a reply that trickles.
        with pool, gevent.Timeout(TIMEOUT_SECONDS, TimeoutError):
            response = pool.urlopen(
                "POST", address.target, body, own | headers, retries=False, redirect=False,
                timeout=TIMEOUT_SECONDS, preload_content=False,
            )  # fmt: skip
            with closing(response):
                wait = seconds_to_wait(response.headers.get("Retry-After", ""), time.time())
                return Reply(response.status, _problem_with(response.status), wait)
    except exceptions.SSLError:
        return Reply(None, "No secure connection could be made. Its certificate may be at fault.")
    except exceptions.NameResolutionError:
        return Reply(None, "Its host could not be found.")
    except exceptions.NewConnectionError:
        return Reply(None, "It could not be reached.")
    except (exceptions.TimeoutError, TimeoutError):
        return Reply(None, f"It did not answer within {TIMEOUT_SECONDS} seconds.")
    except (exceptions.HTTPError, OSError, ValueError):
        return Reply(None, "It broke off, or did not answer in HTTP.")


def seconds_to_wait(retry_after: str, now: float) -> float:
    """Read `Retry-After`, which is seconds or a date. Anything else asks for no wait."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return max(0.0, mktime_tz(date) - now)
    return 0


def _problem_with(status: int) -> str | None:
    if 200 <= status < 300:
        return None
    if 300 <= status < 400:
        return f"It answered {status}, a redirect, and redirects are not followed."
    phrase = next((f" ({known.phrase})" for known in HTTPStatus if known == status), "")
    return f"It answered {status}{phrase}."


@cache
def _tls_context() -> ssl.SSLContext:
    """Trust the system's certificates, which are slow to load."""
    return ssl.create_default_context()
