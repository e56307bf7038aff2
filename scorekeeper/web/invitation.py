"""What a server on a network prints, so that the phones at the table can find it."""

from collections.abc import Iterable
from ipaddress import IPv4Address

from scorekeeper.web import qr

EVERY_ADDRESS = ("0.0.0.0", "::")


def invitation(host: str, port: int, with_code: bool) -> str:
    """Empty if no other device can reach the server."""
    hosts = reachable(_own_addresses() if host in EVERY_ADDRESS else [host])
    if not hosts:
        return ""
    first, *others = (f"http://{found}:{port}/" for found in hosts)
    lines = [f"Phones on this network can open {first}"]
    if with_code:
        lines += ["", qr.for_terminal(first), ""]
    if others:
        lines.append(f"If that does not open, try {' or '.join(others)}")
    return "\n".join(lines)


def reachable(addresses: Iterable[str]) -> list[str]:
    """The IPv4 addresses that another device could use, the likeliest to be the Wi-Fi's first."""
    usable = [address for address in dict.fromkeys(addresses) if _is_usable(address)]
    # Home routers give out 192.168 and 10; 172 is usually a container bridge.
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def _is_usable(address: str) -> bool:
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    return not (parsed.is_loopback or parsed.is_link_local)


def _own_addresses() -> list[str]:
    import ifaddr

    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in ips if isinstance(ip, str)]
