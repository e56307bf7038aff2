"""Finds names that are probably one name, mistyped, marked or with its words reordered."""

import re
from collections.abc import Collection, Iterable, Iterator

from scorekeeper.common.pacing import pause

_MIN_MISTYPED_LENGTH = 6  # letters; "Janet" and "Jane" are two people
_WORD = re.compile(r"[^\W\d]+|\d+")
# A record, a seed or a footnote: "(1-0)", "[a]", "#3", "3-1" at the end, or a raised figure.
_MARK = re.compile(
    r"[(\[](?:[^()\[\]\d]{0,9}\d[^()\[\]]{0,19}|\w)[)\]]|^#\d+|\s\d+(?:[-\u2013]\d+){1,2}$"
    r"|[\xb9\xb2\xb3\u2070-\u2079]"
)


def lookalikes(names: Iterable[str], new: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each pair of an earlier name and a new one that is like it."""
    seen: dict[int, str] = {}
    for name in names:
        pause()
        forms = list(map(hash, _forms(name)))
        if name in new and (twin := next(filter(None, map(seen.get, forms)), None)):
            yield twin, name
        seen.update(dict.fromkeys(forms, name))


def _forms(name: str) -> Iterator[tuple[str, ...]]:
    """Yield the name's sorted words, whole and then with each letter dropped in turn.

    Two names that are one slip apart have one of these forms in common.
    """
    words = [word for word in _WORD.findall(name.casefold()) if word not in ("and", "the")]
    if (unmarked := _MARK.sub(" ", name)) != name and unmarked.strip():
        yield from _forms(unmarked)
    yield tuple(sorted(words)) or (name,)
    for place, word in enumerate(words[:3]):
        if len(word) >= _MIN_MISTYPED_LENGTH and word.isalpha():
            for at in range(min(len(word), 12)):
                yield tuple(
                    sorted([*words[:place], word[:at] + word[at + 1 :], *words[place + 1 :]])
                )
