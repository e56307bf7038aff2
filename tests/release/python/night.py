"""Runs a rematch and a tournament night through the generated client. Prints what it saw."""

import json
import sys
from typing import TypeVar

from spades import AuthenticatedClient, models
from spades.api.codes import create_game_code, join
from spades.api.fixtures import list_fixtures, report_game_result
from spades.api.games import create_game, follow_rematch, get_series, start_rematch
from spades.api.leaders_and_recap import get_leaders, get_recap
from spades.api.leagues import create_league
from spades.api.seasons import (
    add_entry,
    check_in,
    create_season,
    draw_stage,
    get_own_entrant,
    get_season_tokens,
    get_sign_up,
    set_clock,
)
from spades.api.webhooks import add_webhook, list_deliveries, test_webhook

T = TypeVar("T")


def a(kind: type[T], answer: object) -> T:
    assert isinstance(answer, kind), answer
    return answer


def holding(token: object) -> AuthenticatedClient:
    return AuthenticatedClient(sys.argv[1], a(str, token))


anyone, seen = holding("none"), dict[str, object]()

new = models.GameInput(players=[models.PlayerInput(name=name) for name in ("Ada", "Ben")])
game = a(models.CreatedGame, create_game.sync(client=anyone, body=new))
scorer = holding(a(models.GameTokens, game.tokens).score)
code = create_game_code.sync(game.id, client=scorer, body=models.CodeInput(role="watch"))
typed = models.JoinInput(code=a(models.ShortCode, code).code)
tv = holding(a(models.Joined, join.sync(client=anyone, body=typed)).token)
again = start_rematch.sync(game.id, client=scorer, body=models.RematchInput(carry_links=True))
followed = a(models.FollowedGame, follow_rematch.sync(game.id, client=tv))
seen["followed"] = followed.id == a(models.CreatedGame, again).id
tv = holding(followed.token)
seen["games"] = len(a(models.Series, get_series.sync(followed.id, client=tv)).games)

made = create_league.sync(client=anyone, body=models.LeagueInput(name="The Crown"))
league = a(models.CreatedLeague, made).id
admin = holding(a(models.LeagueTokens, a(models.CreatedLeague, made).tokens).admin)
cup = models.StageInput(name="Cup", format_="single_elimination", sign_up=True, best_of=3)
plan = models.SeasonInput(name="Friday", stages=[cup])
season = a(models.Season, create_season.sync(league, client=admin, body=plan)).id
door = holding(a(models.SeasonTokens, get_season_tokens.sync(league, season, client=admin)).sign_up)
for name in ("Kings", "Aces"):
    entry = add_entry.sync(league, season, client=door, body=models.EntryInput(name=name))
    token = a(str, a(models.EntryWithToken, entry).token)
    check_in.sync(league, season, client=door, body=models.CheckInInput(token=token))
seen["present"] = a(models.SignUp, get_sign_up.sync(league, season, client=door)).present
a(models.Season, draw_stage.sync(league, season, 1, client=admin, body=models.StageDrawInput()))
clock = set_clock.sync(league, season, client=admin, body=models.ClockInput(minutes=25))
seen["clock"] = a(models.Clock, clock).status

[final] = a(models.FixtureList, list_fixtures.sync(league, client=admin)).items
scores = [models.ScoreInput(final_total=500 if s.name == "Aces" else 320) for s in final.sides]
for number in (1, 2):
    body = models.ResultInput(sides=scores)
    a(models.Fixture, report_game_result.sync(league, final.id, number, client=admin, body=body))
own = a(models.OwnEntrant, get_own_entrant.sync(league, season, client=holding(token)))
seen["entrant"] = own.name
seen["led_over"] = a(models.LeagueLeaders, get_leaders.sync(league, client=admin)).games
seen["first"] = a(models.Recap, get_recap.sync(league, client=admin)).standings[0].name

added = add_webhook.sync(league, client=admin, body=models.WebhookInput(url=sys.argv[2]))
hook = a(models.CreatedWebhook, added).id
a(models.Delivery, test_webhook.sync(league, hook, client=admin))
seen["sent"] = len(a(models.DeliveryList, list_deliveries.sync(league, hook, client=admin)).items)
print(json.dumps(seen))
