"""What the admin sends about a season."""

from collections.abc import Callable
from typing import Any, ClassVar

from scorekeeper.api.fields import (
    Body,
    Query,
    flag,
    integer,
    local_moment,
    many,
    one,
    query_flag,
    text,
    word,
)
from scorekeeper.api.schemas import season as shown
from scorekeeper.api.schemas.house_rules import RulesInput
from scorekeeper.league.results import UNITS
from scorekeeper.season.fixture_actions import RESOLUTIONS
from scorekeeper.season.manual_stage import NewFixture
from scorekeeper.season.plan import FORMATS, MAX_FIXTURES, Group, Plan, Qualify

_CLEARABLE = ("rounds", "minutes_between_rounds", "preset", "tables")


def _settings(**values: Any) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}


def _changes(**values: Any) -> dict[str, Any]:
    return _settings(**values) | {
        name: values[name] or None for name in _CLEARABLE if name in values
    }


class QualifyInput(Body, shown.QualifySettings):
    makes = Qualify


class GroupInput(Body, shown.GroupSettings):
    makes = staticmethod(lambda **values: Group(**_settings(**values)))


class StageChange(Body, shown.StageSettings):
    """Only what is given changes. An empty list or text, or 0, goes back to the default."""

    makes: ClassVar[Callable[..., Any]] = _changes
    ignored = tuple(shown.Stage().fields)

    name = text()
    format = word("", FORMATS)
    by = word("What its entrants are: teams, unless partners rotate.", UNITS)
    groups = many(GroupInput, "For `round_robin` and `open`.")
    qualify = one(QualifyInput, "In place of `entrants`.")
    rules = one(RulesInput, "Laid over its preset, or the league's rules.")


class StageInput(StageChange):
    makes = staticmethod(lambda **values: Plan(**_settings(**values)))

    name = text(required=True, example="Weeks")
    format = word("", FORMATS, required=True)


class SeasonChange(Body):
    ignored = tuple(shown.Season().fields)

    name = text()


class SeasonInput(SeasonChange):
    name = text(required=True, example="Spring")
    stages = many(StageInput, "In order: each may qualify from an earlier one.", required=True)


class EntrantInput(Body):
    entrant_id = text(shown.ENTRANT_ID, required=True)


class LateEntryInput(EntrantInput):
    group = text("By default, the smallest.")
    redraw = flag("Also draws the current round again, if no table has started it.")
    after_round = flag("Nothing in the round being played changes.")


class WithdrawalInput(EntrantInput):
    redraw = flag("Stages that have not begun are drawn as if it had never entered.")
    after_round = flag("It first finishes the round being played, which keeps its tables.")


class SwapInput(Body):
    round = integer(required=True)
    ids = many(text(shown.ENTRANT_ID), "The two.", data_key="entrants", required=True)


class ResolutionInput(Body):
    resolution = word("The game stands as played, or is set aside.", RESOLUTIONS, required=True)
    fixture_ids = many(text(), "By default, every fixture that clashes.", MAX_FIXTURES)


class NewFixtureInput(Body):
    makes = NewFixture

    entrants = many(text(shown.ENTRANT_ID), "The two sides, or one for a bye.", required=True)
    round = integer("By default, the one after the latest that either side plays in.")
    table = integer()
    starts_at = local_moment("Without an offset, in its stage's zone.")


class DryRunQuery(Query):
    dry_run = query_flag("Saves nothing, and answers with `changes`.", load_default=False)
