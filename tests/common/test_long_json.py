import json

import pytest
from msgspec import Raw

from scorekeeper.common import long_json
from scorekeeper.common.long_json import as_value, encode, list_of, pieces_of, with_members

ITEMS = [Raw(b'{"n":%d}' % n) for n in range(5)]
LISTED = [{"n": n} for n in range(5)]


@pytest.mark.parametrize(("piece_bytes", "is_long"), [(10, True), (1_000, False)])
def test_a_list_is_the_same_json_whether_it_is_copied_or_not(monkeypatch, piece_bytes, is_long):
    monkeypatch.setattr(long_json, "PIECE_BYTES", piece_bytes)
    inner = with_members(encode({"name": "a\0b", "list": list_of(ITEMS)}), more=1)
    outer = encode({"before": 0, "inner": as_value(inner), "after": 2})
    pieces = list(pieces_of(outer))
    assert json.loads(b"".join(pieces)) == {
        "before": 0,
        "inner": {"name": "a\0b", "list": LISTED, "more": 1},
        "after": 2,
    }
    assert (len(outer), len(pieces) > 1) == (sum(map(len, pieces)), is_long)
    assert outer == encode({"before": 0, "inner": as_value(inner), "after": 2}) != inner
