import json
from random import Random

import pytest
from msgspec import DecodeError

from scorekeeper.common import json_parts
from scorekeeper.common.json_parts import JsonPart


def part(text):
    data = text.encode()
    return JsonPart(lambda start, end: data[start:end], 0, len(data))


def random_value(rng, depth):
    kind = rng.randrange(5 if depth else 3)
    if kind < 3:
        return [None, rng.randrange(999), "".join(rng.choices('a,"\\]}[{é: ', k=9))][kind]
    values = [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return values if kind == 3 else {f'"{at},': value for at, value in enumerate(values)}


def rebuilt(found, like):
    if isinstance(like, list):
        return [rebuilt(*pair) for pair in zip(found.items(), like, strict=True)]
    if isinstance(like, dict):
        return {name: rebuilt(inner, like[name]) for name, inner in found.members().items()}
    return found.decode(object)


@pytest.mark.parametrize("window", [2, 3, 7, 4096])
def test_the_parts_add_up_to_the_file_wherever_a_window_ends(monkeypatch, window):
    monkeypatch.setattr(json_parts, "WINDOW_BYTES", window)
    rng = Random(window)
    for _ in range(60):
        value = [random_value(rng, 4), random_value(rng, 4)]
        text = json.dumps(value, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5)
        assert rebuilt(part(f"{' ' * 300}{text}\n"), value) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a list"),
        ("{}", "not a list"),
        ("[1, 2", "truncated"),
        ('["a\\', "truncated"),
        ("[1}", "malformed at byte 3"),
        ("[1] 2", "malformed"),
        ("[1,]", "truncated"),
        ("[" * 99, "nested more than 64"),
        ("[1, 2, 3, 4]", "more than 3 items"),
        ('[["a", "b", "c", "d"]]', "more than 5 values"),
    ],
)
def test_a_broken_or_oversized_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(DecodeError, match=cause):
        [item.decode(object, max_tokens=5) for item in part(text).items(3)]


def test_commas_in_text_are_not_counted_as_values():
    assert part('[",,,,,,,,"]').decode(list, max_tokens=2) == [",,,,,,,,"]


@pytest.mark.parametrize("text", ['{"a": 1, 2}', '{"a": 1, "b": 2, "c": 3}'])
def test_an_object_needs_names_and_few_of_them(text):
    with pytest.raises(DecodeError, match="no name, or more than 2 fields"):
        part(text).members(2)


def test_a_part_too_large_to_hold_is_never_read():
    with pytest.raises(DecodeError, match="more than 67,108,864 bytes"):
        JsonPart(None, 0, 10**9).decode(object)
