from random import Random

import msgspec
import pytest

from scorekeeper.league.archived_log import ArchivedEvent, ArchivedLog, replay_and_check
from tests.common.test_json_parts import part
from tests.game.test_random_changes import any_write
from tests.support.sheet import NOW, Sheet
from tests.support.tables import random_game


def check_is_accepted(sheet):
    log = [
        ArchivedEvent(version, NOW, "score", change) for version, change in enumerate(sheet.log, 1)
    ]
    exported = ArchivedLog(part(msgspec.json.encode(log).decode()), str)
    game = replay_and_check(sheet.game.id, exported, lambda: None)
    assert (game.record, game.hand_states) == (sheet.game.record, sheet.game.hand_states)


def test_a_withdrawn_ruling_and_a_hand_that_was_struck_out_are_accepted():
    sheet = Sheet("3/4 3/3 3/4 2/2; renege side=0", "3/4 3/3 3/4 2/2")
    sheet.withdraw(1, 1)
    sheet.strike_out(2)
    check_is_accepted(sheet)


@pytest.mark.slow
def test_any_log_that_we_wrote_is_accepted_and_gives_the_same_game():
    for seed in range(40):
        rng = Random(seed)
        sheet, _ = random_game(rng, most_hands=rng.randint(0, 6))
        for _ in range(40):
            if any_write(rng, sheet) and rng.random() < 0.2:
                sheet.undo()
        check_is_accepted(sheet)
