"""QR codes, and the invitation that a server prints so that phones at the table can find it."""

from collections.abc import Iterable
from ipaddress import IPv4Address

MAX_LINK_LENGTH = 1000
QUIET_ZONE = 2
# Black on white whatever the terminal's own colours: many cameras cannot read a negative.
_BLACK_ON_WHITE, _RESET = "\x1b[30;107m", "\x1b[0m"
_BLOCKS = {"00": " ", "10": "▀", "01": "▄", "11": "█"}


def rows(link: bytes, border: int = 0) -> list[str]:
    """Return a QR code's rows from the top, with 1 for a dark square and 0 for a light one."""
    import segno

    code = segno.make_qr(link)
    return ["".join(map(str, row)) for row in code.matrix_iter(border=border)]


def for_terminal(link: str) -> str:
    """Draw a QR code in text, two rows to a line so that its squares are square."""
    squares = rows(link.encode(), QUIET_ZONE)
    squares.append("0" * len(squares))  # a code always has an odd number of rows
    lines = (
        "".join(_BLOCKS[above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(squares[::2], squares[1::2], strict=True)
    )
    return "\n".join(f"  {_BLACK_ON_WHITE}{line}{_RESET}" for line in lines)


EVERY_ADDRESS = ("0.0.0.0", "::")


def invitation(host: str, port: int, with_code: bool) -> str:
    """Empty if no other device can reach the server."""
    hosts = reachable(_own_addresses() if host in EVERY_ADDRESS else [host])
    if not hosts:
        return ""
    first, *others = (f"http://{found}:{port}/" for found in hosts)
    lines = [f"Phones on this network can open {first}"]
    if with_code:
        lines += ["", for_terminal(first), ""]
    if others:
        lines.append(f"If that does not open, try {' or '.join(others)}")
    return "\n".join(lines)


def reachable(addresses: Iterable[str]) -> list[str]:
    """List the IPv4 addresses that another device could use, the likeliest Wi-Fi one first."""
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
