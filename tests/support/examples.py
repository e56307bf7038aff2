"""The worked examples in docs/rules.md, as requests and the answers that the page promises."""

import re

import pytest

from tests.support import notation
from tests.support.vectors import DOCS

PAGE = (DOCS / "rules.md").read_text(encoding="utf-8")


def _rows(heads):
    tables = re.findall(rf"^{re.escape(heads)}\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    rows = [row for table in tables for row in table.replace("`", "").splitlines()]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def _numbers(text):
    return [int(number) for number in re.findall(r"-?\d+", text.replace("- ", "-"))]


def _scores():
    heads = "| Example | Rules | Before | Hand | Scores | After |"
    for name, rules, before, hand, lines, after in _rows(heads):
        body = notation.game(hand, start=[tuple(_numbers(before))], **notation.settings(rules))
        yield pytest.param(body, _numbers(lines), _numbers(after), id=name)


def _endings():
    heads = "| Example | Rules | Totals before | Hands | Winner | Reason |"
    for name, rules, before, hands, winner, reason in _rows(heads):
        body = notation.game(*hands.split(","), start=_numbers(before), **notation.settings(rules))
        yield pytest.param(body, {"winner": int(winner), "reason": reason}, id=name)


SCORES, ENDINGS = list(_scores()), list(_endings())
