from scorekeeper.common import sharing


def test_equal_values_become_one_until_too_many_are_known(monkeypatch):
    monkeypatch.setattr(sharing, "MAX_KNOWN", 2)
    shared, (first, second, third) = sharing.Sharing(), ((1, n * 0) for n in range(3))
    assert shared(first) is shared(second) is first
    shared("another")
    assert shared(third) is third
