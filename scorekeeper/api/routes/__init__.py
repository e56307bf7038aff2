"""Every route of the API, in the order that openapi.yaml lists them."""

from scorekeeper.api.routes import (
    batch,
    games,
    hands,
    history,
    house_rules,
    instance,
    rulings,
    tokens,
)

ROUTES = (
    games.routes,
    hands.routes,
    rulings.routes,
    history.routes,
    batch.routes,
    tokens.routes,
    house_rules.routes,
    instance.routes,
)
