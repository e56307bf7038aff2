"""A league's games."""

from typing import Any, NamedTuple

from marshmallow import ValidationError

from scorekeeper.api.fields import Answer, Body, flag, integer, many, moment, one, text, word
from scorekeeper.api.schemas import game as shown
from scorekeeper.api.schemas.game import GameInput
from scorekeeper.api.schemas.hand import Hand
from scorekeeper.api.schemas.house_rules import Rules
from scorekeeper.api.schemas.league import NEXT
from scorekeeper.game.game import GAME_STATUSES
from scorekeeper.game.requests import NewGame, SideDetails
from scorekeeper.league.final_scores import FINAL_ENDINGS
from scorekeeper.league.league_game import SOURCES
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.service.leagues.games import OutsideGame

_OF_A_SCORED_GAME = ("hands", "rules", "preset", "first_dealer", "best_of")
_STARTING_VALUES = ("starting_total", "starting_bags")
_PLACE = "Left out, the entry's position in the list says."
_WINNER = "Of a final score, if it is not the side with the highest total, or there are no totals."
LEAGUE_ENDINGS = dict.fromkeys((*ENDINGS, *FINAL_ENDINGS))


class LeagueSide(Answer):
    side = integer(required=True)
    name = text("Its team's name today, or its players'.", required=True, example="Aces")
    team_id = text("Absent for people who play together without a team.")
    player_ids = many(text(), "Everyone who played, substitutes included.", required=True)
    total = integer(
        "Absent for a forfeit with no score, or if only the winner is known.", example=512
    )
    final_total = integer("Of a final score: the same as `total`.")
    forfeit = flag(required=True)


class LeagueOutcome(Answer):
    winner = integer("A side. Absent after a double forfeit.")
    reason = word("", LEAGUE_ENDINGS, required=True)


class LeagueGameSummary(Answer):
    id = text("Unless it is a final score, also its id under `/v1/games`.", required=True)
    version = integer("For `If-Match`. A list has it only for final scores.")
    source = word("", SOURCES, required=True)
    status = word("", GAME_STATUSES, required=True)
    played_at = moment(required=True)
    variant = word("", VARIANTS)
    sides = many(LeagueSide, required=True)
    outcome = one(LeagueOutcome, "Once the game is finished.")
    locked = flag("Only the admin can change it.", required=True)
    disputed = flag("Held out of the standings until the admin settles it.", required=True)
    set_aside = flag("Kept, but not counted: its fixture was played again.", required=True)
    note = text()
    season_id = text()
    stage = text()
    group = text()
    fixture_id = text()


class LeagueGameList(Answer):
    items = many(LeagueGameSummary, "Newest first.", required=True)
    next = text(NEXT)


class SeatedPlayer(shown.Player):
    player_id = text()


class LeagueGameSide(LeagueSide):
    seats = many(integer())
    bags = integer()
    bags_until_penalty = integer()
    sets = integer()
    starting_total = integer()
    starting_bags = integer()


class LeagueGame(LeagueGameSummary):
    """Unless it is a final score, it also has every field of a `Game`."""

    version = integer("In quotes, it is the ETag.", required=True)
    sides = many(LeagueGameSide, required=True)
    players = many(SeatedPlayer)
    next = one(shown.Next)
    hands = many(Hand)
    first_dealer = integer()
    best_of = integer()
    rematch_id = text()
    tricks_per_hand = integer()
    preset = text()
    rules_summary = text()
    rules = one(Rules)
    tokens = one(shown.GameTokens, "In the answer to adding a game that has hands.")


class SeatChoiceInput(Body):
    makes = SeatRequest
    ignored = tuple(SeatedPlayer().fields)

    position = integer(_PLACE, data_key="seat")
    name = text("Someone on the roster, or else someone who now joins it.", example="Ada")
    player_id = text()


class SideChoiceChange(Body):
    ignored = tuple(LeagueGameSide().fields)

    position = integer(_PLACE, data_key="side")
    team_id = text("In a correction, empty takes the team away.")
    name = text(
        "A team's name, or two players' with & between. With no players, a team that the league "
        "lacks is created."
    )
    player_ids = many(text(), "In place of `players`.")
    final_total = integer("Makes the game a final score alone.", example=512)
    forfeit = flag("This side did not play. So may both.")

    def load(self, data: Any, **options: Any) -> Any:
        # Ignoring it, as in a side copied from an answer, would lose a score in silence.
        if isinstance(data, dict) and "total" in data and "final_total" not in data:
            is_copy = "seats" in data or {"side", "name", "forfeit"} <= set(data)
            if not is_copy:
                raise ValidationError({"total": ['is read-only. Did you mean "final_total"?']})
        return super().load(data, **options)


class SideChoiceInput(SideChoiceChange):
    starting_total = integer("To carry on a game that was begun on paper.")
    starting_bags = integer()


class Submitted(NamedTuple):
    submission: LeagueGameRequest
    outside: OutsideGame | None


def _submission(values: dict[str, Any], **more: Any) -> LeagueGameRequest:
    sides = [SideRequest(**_without(side, *_STARTING_VALUES)) for side in values.get("sides", ())]
    return LeagueGameRequest(
        **_only({**values, "sides": sides}, *LeagueGameRequest.__struct_fields__), **more
    )


def _submitted(**values: Any) -> Submitted:
    sides = values.get("sides", ())
    is_final = "winner" in values or any("final_total" in s or s.get("forfeit") for s in sides)
    if "game_id" in values or "game_token" in values:
        for name in {"game_id", "game_token"} - set(values):
            raise ValidationError({name: ["is needed to bring in a game."]})
        _refuse(values, "a game that is brought in", "played_at", "variant", "winner")
        return Submitted(_submission(values), OutsideGame(values["game_id"], values["game_token"]))
    if is_final:
        _refuse(values, "a final score")
        return Submitted(_submission(values), None)
    details = [SideDetails(**_only(side, *SideDetails.__struct_fields__)) for side in sides]
    game = NewGame(sides=details, **_only(values, "variant", *_OF_A_SCORED_GAME))
    return Submitted(_submission(values, game=game), None)


def _refuse(values: dict[str, Any], what: str, *names: str) -> None:
    message = [f"does not go with {what}."]
    faults: dict[str, Any] = dict.fromkeys(_only(values, *_OF_A_SCORED_GAME, *names), message)
    unfit = (*_STARTING_VALUES, *(["final_total"] if "game_id" in values else []))
    for at, side in enumerate(values.get("sides", ())):
        for name in _only(side, *unfit):
            faults["sides"] = {at: {name: message}}
    if faults:
        raise ValidationError(faults)


def _only(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}


def _without(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


class LeagueGameInput(GameInput):
    """A game to score, a final score alone, or a game from outside."""

    makes = _submitted  # type: ignore[assignment]
    ignored = (*shown.CreatedGame().fields, "source", "locked", "disputed", "set_aside")

    players = many(SeatChoiceInput, "Clockwise. May be left out where `sides` say who plays.")
    sides = many(SideChoiceInput)
    winner = integer(_WINNER)
    note = text()
    teams_alone = flag("If a team's players are not known, its seats are named after the team.")
    game_id = text("To bring in a game that was played outside the league.")
    game_token = text("That game's score token.")


def _correction(**values: Any) -> tuple[LeagueGameRequest, bool | None]:
    return _submission(values), values.get("locked")


class LeagueGameChange(Body):
    """Only what is given changes."""

    makes = _correction
    ignored = tuple(LeagueGame().fields)

    players = many(SeatChoiceInput)
    sides = many(SideChoiceChange)
    winner = integer(_WINNER)
    played_at = moment()
    note = text("Empty takes it away.")
    locked = flag("Needs the admin token.")
