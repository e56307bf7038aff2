"""Decides which addresses a webhook may call.

An address is read once, by a strict pattern, and the server connects to the parts that were read.
No second parser gets the chance to find another host in it.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted

JSON, DISCORD, SLACK = FORMATS = ("json", "discord", "slack")
MAX_ADDRESS_LENGTH = 2_000
MAX_PORT = 65_535

_AUTHORITY = r"(?P<host>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
_FLAGS = re.ASCII | re.IGNORECASE
_HOST = re.compile(_AUTHORITY, _FLAGS)
# The path and query are any visible ASCII but "#" and the backslash.
_ADDRESS = re.compile(rf'(?P<scheme>https?)://{_AUTHORITY}(?P<target>[/?][!"$-\[\]-~]*)?', _FLAGS)
_DISCORD_OPTION = r"(?:thread_id=[0-9]+|wait=true|wait=false)"
_CHAT_PATHS = {
    DISCORD: re.compile(
        rf"/api(?:/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(?:\?{_DISCORD_OPTION}(?:&{_DISCORD_OPTION})?)?",
        re.ASCII,
    ),
    SLACK: re.compile(r"/services/[A-Z0-9]+/[A-Z0-9]+/[A-Za-z0-9]+/?"),
}
_CHAT_HOSTS = {
    f"{edition}{domain}": DISCORD
    for edition in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
} | {"hooks.slack.com": SLACK}


class Address(NamedTuple):
    """Where a message is posted."""

    is_https: bool
    host: str
    port: int
    target: str  # the path and the query
    chat: str | None = None  # Discord or Slack, if it is one of their webhooks


def read_allowed_host(text: str) -> str:
    """Read an entry of the operator's list: a host, or a host and a port."""
    found = _HOST.fullmatch(text)
    if not found or not 0 < int(found["port"] or 1) <= MAX_PORT:
        raise ValueError(f"must list hosts such as example.org or 10.0.0.5:8080, not {text!r}")
    return found["host"].lower() + (f":{int(found['port'])}" if found["port"] else "")


def allowed_address(url: str, hosts: Collection[str] | None) -> Address:
    """Return the parts of an address that the server may call, or refuse it.

    `hosts` are allowed beside Discord and Slack, and None allows nothing. A refusal may name the
    host but never the path, which is a secret.
    """
    if hosts is None:
        raise _not_allowed("Whoever runs this server has turned webhooks off.")
    address = _parse(url)
    host, chat = address.host, _CHAT_HOSTS.get(address.host)
    is_usual_port = address.is_https and address.port == 443
    if chat and is_usual_port and _CHAT_PATHS[chat].fullmatch(address.target):
        target = _discord_target(address.target) if chat == DISCORD else address.target
        return address._replace(target=target, chat=chat)
    if host in hosts or f"{host}:{address.port}" in hosts:
        return address
    if chat:
        start = f"https://{host}/{'api/webhooks' if chat == DISCORD else 'services'}/"
        detail = f"That is not a {chat.title()} webhook's address. One starts with {start}"
        raise _not_allowed(f"{detail} and is copied whole from {chat.title()}.")
    raise _not_allowed(
        f"This server may not call {quoted(host)} on port {address.port}. It calls Discord, "
        "Slack, and the hosts that whoever runs it has named in SCOREKEEPER_WEBHOOK_HOSTS."
    )


def _parse(url: str) -> Address:
    if len(url) > MAX_ADDRESS_LENGTH:
        raise _not_allowed(f"An address can have at most {MAX_ADDRESS_LENGTH} characters.")
    found = _ADDRESS.fullmatch(url)
    if not found:
        raise _not_allowed(
            "An address starts with https:// or http:// and a host. It can have no user name, "
            "password, space, backslash, # or letter outside ASCII."
        )
    is_https, target = found["scheme"].lower() == "https", found["target"] or ""
    port = int(found["port"] or (443 if is_https else 80))
    if not 0 < port <= MAX_PORT:
        raise _not_allowed(f"A port must be from 1 to {MAX_PORT}.")
    return Address(is_https, found["host"].lower(), port, "/" + target.removeprefix("/"))


def _discord_target(target: str) -> str:
    """Name a version of Discord's API, and ask it to answer only once it has saved the message.

    The address that people copy has no version, and the default one gives `Retry-After` in
    milliseconds. Without `wait`, Discord hides a failure.
    """
    path, _, query = target.partition("/webhooks/")[2].partition("?")
    thread = [option for option in query.split("&") if option.startswith("thread_id")]
    return f"/api/v10/webhooks/{path.removesuffix('/')}?{'&'.join([*thread, 'wait=true'])}"


def _not_allowed(detail: str) -> Refusal:
    return Refusal("address_not_allowed", detail, ("url",))
