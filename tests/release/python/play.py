"""Plays a game through the client that openapi-python-client generates. Prints what it saw."""

import json
import sys

from spades import AuthenticatedClient, models
from spades.api.games import create_game, get_game
from spades.api.hands import put_bid, put_hand


def counts(*tricks: int) -> models.HandInput:
    return models.HandInput(seats=[models.SeatInput(tricks=taken) for taken in tricks])


players = [models.PlayerInput(name=name) for name in ("Ada", "Ben", "Cy", "Di")]
new = models.GameInput(players=players, rules=models.RulesInput(target=200))
made = create_game.sync(client=AuthenticatedClient(sys.argv[1], "none"), body=new)
assert isinstance(made, models.CreatedGame)
assert isinstance(made.tokens, models.GameTokens)
client = AuthenticatedClient(sys.argv[1], made.tokens.score)

refusals = []
game = get_game.sync(made.id, client=client)
while isinstance(game, models.Game) and isinstance(step := game.next_, models.Next):
    if isinstance(step.seat, int) and step.action == "bid":
        bid = models.BidInput(bid=(3, 2, 4, 3)[step.seat])
        game = put_bid.sync(made.id, step.hand, step.seat, client=client, body=bid)
    else:
        slip = put_hand.sync(made.id, step.hand, client=client, body=counts(4, 2, 4, 2))
        assert isinstance(slip, models.Problem)
        refusals.append(slip.code)
        game = put_hand.sync(made.id, step.hand, client=client, body=counts(4, 2, 4, 3))

assert isinstance(game, models.Game)
assert isinstance(game.outcome, models.Outcome)
totals = [side.total for side in game.sides]
print(json.dumps({"winner": game.outcome.winner, "totals": totals, "refusals": refusals}))
