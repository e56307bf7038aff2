"""Every route of the API, in the order that openapi.yaml lists them."""

from scorekeeper.api.routes import (
    batch,
    games,
    hands,
    history,
    house_rules,
    instance,
    league_archives,
    league_games,
    league_reports,
    league_roster,
    leagues,
    refereeing,
    rulings,
    sheets,
    tokens,
)

ROUTES = (
    games.routes,
    hands.routes,
    refereeing.routes,
    rulings.routes,
    history.routes,
    batch.routes,
    tokens.routes,
    leagues.routes,
    league_roster.routes,
    league_games.routes,
    league_reports.routes,
    league_archives.routes,
    sheets.routes,
    house_rules.routes,
    instance.routes,
)
