"""The operator's settings. Each is declared once, and read from `SCOREKEEPER_<NAME>`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any, TypeVar, cast

from scorekeeper.league.webhook_addresses import read_allowed_host

T = TypeVar("T")
SHORTEST_SECRET = 16
_NO_HOSTS = cast(tuple[str, ...] | None, ())
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


class SetupError(Exception):
    """Something that the operator must put right. The message says what."""


def _switch(text: str) -> bool:
    if text.lower() not in _ON + _OFF:
        raise ValueError(f"must be on or off, not {text!r}")
    return text.lower() in _ON


def _count(text: str) -> int:
    if text.lower() == "off":
        return 0
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ValueError(f"must be a whole number or off, not {text!r}")
    return int(text)


def _secret(text: str) -> str:
    if len(text) < SHORTEST_SECRET:
        raise ValueError(f"must have at least {SHORTEST_SECRET} characters")
    return text


def _key(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("must be printable ASCII, since it travels in a header")
    return text


def _origins(text: str) -> tuple[str, ...]:
    origins = () if text.lower() == "off" else text.replace(",", " ").split()
    for origin in origins:
        if origin != "*" and "://" not in origin:
            raise ValueError(f"must list origins such as https://example.org, not {origin!r}")
    return tuple(origin.rstrip("/").lower() for origin in origins)


def _hosts(text: str) -> tuple[str, ...] | None:
    entries = text.replace(",", " ").split()
    if "off" not in map(str.lower, entries):
        return tuple(map(read_allowed_host, entries))
    if len(entries) > 1:
        raise ValueError("must be off or a list of hosts, not both")
    return None


def _setting(default: T, read: Callable[[str], T], shown: str, meaning: str) -> T:
    return field(default=default, metadata={"read": read, "default": shown, "meaning": meaning})


# fmt: off
@dataclass(frozen=True, repr=False)
class Settings:
    database_url: str = _setting(
        "", str, "a SQLite file in the user's data folder",
        "Where the data is kept: `sqlite:///PATH`, or "
        "`postgresql://USER:PASSWORD@HOST/NAME` (`postgres://` too). "
        "`DATABASE_URL` is read if this is not set.")
    secret: str = _setting(
        "", _secret, "made on first start, and kept in the database",
        f"Tokens are made from this. It needs {SHORTEST_SECRET} characters or more. "
        "Changing it changes every token.")
    create_key: str = _setting(
        "", _key, "none", "If set, creating a game or a league needs it as the bearer token.")
    rate_limit: int = _setting(
        30_000, _count, "30000",
        "How many requests one address may send to each worker in a minute. "
        "`off` lifts this limit and the next.")
    create_limit: int = _setting(
        1_000, _count, "1000",
        "How many games and leagues one address may create on each worker in a minute.")
    restore_limit: int = _setting(
        512, _count, "512",
        "The largest league export that can be restored, in MiB; or `off`. It passes through a "
        "temporary file.")
    daily_megabytes: int = _setting(
        0, _count, "off",
        "How many megabytes one address may write to the database in a day, on all servers.")
    trusted_proxies: int = _setting(
        0, _count, "0",
        "How many proxies stand in front, each adding to `X-Forwarded-For`.")
    max_streams: int = _setting(
        2_000, _count, "2000", "How many streams each worker keeps open at once.")
    cors_origins: tuple[str, ...] = _setting(
        ("*",), _origins, "`*`",
        "The origins whose pages may call the API, separated by commas. `off` allows none.")
    webhook_hosts: tuple[str, ...] | None = _setting(
        _NO_HOSTS, _hosts, "only Discord and Slack",
        "Further hosts that webhooks may call, separated by commas: `HOST` for any port, or "
        "`HOST:PORT`. They may be private, and plain HTTP. `off` allows no webhooks at all.")
    request_log: bool | None = _setting(
        None, _switch, "on, unless standard error is a terminal",
        "Whether to log one line of JSON for each request, on standard error.")
    metrics: bool = _setting(
        False, _switch, "off",
        "Whether to serve Prometheus metrics at `/metrics`. It needs the `metrics` extra.")
# fmt: on


def variable(name: str) -> str:
    """Return the environment variable of a setting."""
    return f"SCOREKEEPER_{name.upper()}"


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    """Read the settings, or raise a `SetupError` that names the variable at fault."""
    values: dict[str, Any] = {"database_url": environ.get("DATABASE_URL", "").strip()}
    for setting in fields(Settings):
        if text := environ.get(variable(setting.name), "").strip():
            try:
                values[setting.name] = setting.metadata["read"](text)
            except ValueError as error:
                raise SetupError(f"{variable(setting.name)} {error}.") from None
    return Settings(**values)


def misspelt(environ: Mapping[str, str] = os.environ) -> list[str]:
    """Return a warning for each variable that looks like a misspelt setting.

    They are not refused, because Kubernetes sets SCOREKEEPER_PORT and the like for a service.
    """
    return [
        f'{name} is not a setting, and is ignored. Did you mean "{meant}"?'
        for name in environ
        if name.startswith(variable("")) and (meant := _nearest(name)) not in (name, None)
    ]


def _nearest(name: str) -> str | None:
    known = [setting.name for setting in fields(Settings)]
    typed = name.removeprefix(variable("")).lower()
    # By likeness alone, Flask's usual SECRET_KEY would be taken for CREATE_KEY.
    close = [each for each in known if each in typed] or get_close_matches(typed, known, n=1)
    return variable(close[0]) if close else None
