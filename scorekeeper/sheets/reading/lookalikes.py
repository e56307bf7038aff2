"""Finds names that are probably one name, mistyped or with its words in another order."""

import re
from collections.abc import Collection, Iterable, Iterator

from scorekeeper.sheets.reading.rows import Pause

_SHORTEST_MISTYPED = 6  # letters; "Janet" and "Jane" are two people
_WORD = re.compile(r"[^\W\d]+|\d+")


def lookalikes(
    names: Iterable[str], new: Collection[str], pause: Pause
) -> Iterator[tuple[str, str]]:
    """Pairs of an earlier name and a new one."""
    seen: dict[int, str] = {}
    for name in names:
        pause()
        forms = list(map(hash, _forms(name)))
        if name in new and (twin := next(filter(None, map(seen.get, forms)), None)):
            yield twin, name
        seen.update(dict.fromkeys(forms, name))


def _forms(name: str) -> Iterator[tuple[str, ...]]:
    """Two words that are one slip apart are equal once a letter is dropped from either or both."""
    words = [word for word in _WORD.findall(name.casefold()) if word not in ("and", "the")]
    yield tuple(sorted(words)) or (name,)
    for place, word in enumerate(words[:3]):
        if len(word) >= _SHORTEST_MISTYPED and word.isalpha():
            for at in range(min(len(word), 12)):
                yield tuple(
                    sorted([*words[:place], word[:at] + word[at + 1 :], *words[place + 1 :]])
                )
