from scorekeeper.common import pacing


def test_a_long_loop_offers_others_a_turn_after_each_item(monkeypatch):
    monkeypatch.setattr(pacing, "_step_aside", None)
    assert list(pacing.paced("ab")) == ["a", "b"]
    seen = []
    pacing.use_pause(lambda: seen.append("turn"))
    for item in pacing.paced("ab"):
        seen.append(item)
    assert seen == ["a", "turn", "b", "turn"]
