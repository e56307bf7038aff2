"""Results in words for a group chat, and text made safe for Discord and for Slack."""

import re
from collections.abc import Callable, Sequence
from unicodedata import bidirectional

from scorekeeper.common.json import Json
from scorekeeper.common.words import series

DISCORD_LENGTH, SLACK_LENGTH = 2_000, 3_000
_SUPPRESS_EMBEDS = 1 << 2
# Anywhere in a line; the colon of a link or an emoji; and the mark of a list at a line's start.
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]|(?<=[0-9])\.(?= )")
_SLACK_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_REORDERING = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI"}


def isolated(name: str) -> str:
    """Fence off a name that is written right to left, or it would swap the scores beside it."""
    if name.isascii() or _REORDERING.isdisjoint(map(bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def result_line(game: Json) -> str:
    """Say what a finished game came to, from its view: "Aces beat Kings 512 to 340"."""
    won = game["outcome"].get("winner")
    sides = sorted(
        game["sides"],
        key=lambda side: (side["side"] != won, side["forfeit"], -side.get("total", 0)),
    )
    winner, *others = names = [isolated(side["name"]) for side in sides]
    if won is None:
        return f"{series(names)} forfeited"
    line, totals = f"{winner} beat {series(others)}", [side.get("total") for side in sides]
    if all(side["forfeit"] for side in sides[1:]):
        return f"{line} by forfeit"
    if totals[0] is None or totals[1] is None:
        return line
    if len(sides) == 2:
        return f"{line} {totals[0]} to {totals[1]}"
    rest = (
        f"{name} {'forfeited' if side['forfeit'] else side['total']}"
        for name, side in zip(others, sides[1:], strict=True)
    )
    return f"{winner} won with {totals[0]}; {', '.join(rest)}"


def fixture_line(names: Sequence[str], table: int | None) -> str:
    meeting = " v ".join(map(isolated, names))
    return f"Table {table}: {meeting}" if table else meeting


def discord_payload(text: str) -> Json:
    """Build a message in which nothing is markup, a mention or a link's preview."""

    def escape(line: str) -> str:
        return _DISCORD_MARKUP.sub(r"\\\g<0>", _without_mentions(line))

    content = _fitted(text, escape, DISCORD_LENGTH)
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def slack_payload(text: str) -> Json:
    """Build a message in which nothing is markup, a mention or a link's preview."""

    def escape(line: str) -> str:
        return _without_mentions(line).translate(_SLACK_ENTITIES)

    plain = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
    return {"text": _fitted(text, escape, SLACK_LENGTH), **plain}


def _without_mentions(line: str) -> str:
    """Break up @everyone, for the chats that copy these formats but not their options."""
    return line.replace("@", "@\N{ZERO WIDTH SPACE}")


def _fitted(text: str, escape: Callable[[str], str], longest: int) -> str:
    """Escape as many whole lines as fit, and say how many more there were."""
    lines, kept, room = text.split("\n"), list[str](), longest - len("\n… and 99999 more")
    for line in lines:
        # Cut before it is escaped, so that no escape is cut in half.
        while not kept and _length(escape(line)) >= room:
            line = line[: len(line) * 9 // 10] + "…"
        room -= _length(escaped := escape(line)) + 1
        if room < 0:
            return "\n".join([*kept, f"… and {len(lines) - len(kept)} more"])
        kept.append(escaped)
    return "\n".join(kept)


def _length(text: str) -> int:
    """Count in UTF-16, the strictest way that a chat might."""
    return len(text.encode("utf-16-le")) // 2
