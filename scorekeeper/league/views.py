"""A league's members and games, as the API shows them."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import asdict

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.words import series
from scorekeeper.game.game import Game
from scorekeeper.game.views import game_view
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.ratings import Rating, Ratings
from scorekeeper.league.results import DECLARED, FORFEIT, SideResult
from scorekeeper.league.roster import AnyMember, Roster
from scorekeeper.league.standings import StandingsRow


def member_view(roster: Roster, member: AnyMember) -> Json:
    return without_none(
        id=member.id,
        name=roster.name_of(member.id),
        player_ids=roster.players_of(member.id) if member.id in roster.teams.all else None,
        retired=member.retired,
        merged_into=member.merged_into,
    )


def standings_row_view(roster: Roster, row: StandingsRow) -> Json:
    view = {name: value for name, value in asdict(row).items() if value is not None}
    view.update(roster.label(view.pop("key"), row.name))
    return view


def rating_view(rating: Rating) -> Json:
    figures = {"rating": rating.rating, "mu": rating.mu, "sigma": rating.sigma}
    return {name: round(value, 2) for name, value in figures.items()}


def rating_rows(roster: Roster, ratings: Ratings) -> Iterator[Json]:
    """Yield the table of ratings, best first. Ratings that look the same share a rank."""
    shown = {key: round(ratings.of(key).rating, 2) for key in ratings.rated()}
    members, rank = roster.register(ratings.by).all, 1
    for _, level in groupby(sorted(shown, key=shown.__getitem__, reverse=True), shown.get):
        keys = sorted(level, key=lambda key: roster.name_of(key).casefold())
        for key in keys:
            about = {
                "games": ratings.games(key),
                "retired": key in members and members[key].retired,
            }
            yield {"rank": rank, **roster.label(key), **rating_view(ratings.of(key)), **about}
        rank += len(keys)


def league_game_view(roster: Roster, league_game: LeagueGame) -> Json:
    result, season_ref = roster.resolved(league_game.result), league_game.result.season_ref
    return without_none(
        id=league_game.id,
        version=None if league_game.has_hands else league_game.version,
        source=league_game.source,
        status=result.status,
        played_at=result.played_at,
        variant=league_game.variant,
        sides=[_side_view(roster, league_game, at, side) for at, side in enumerate(result.sides)],
        outcome=without_none(winner=result.winner, reason=league_game.ending) or None,
        locked=league_game.locked,
        disputed=result.disputed,
        set_aside=result.set_aside,
        note=league_game.note,
        season_id=season_ref and season_ref.season,
        stage=season_ref and season_ref.stage,
        group=season_ref and season_ref.group,
        fixture_id=season_ref and season_ref.fixture,
    )


def whole_game_view(roster: Roster, league_game: LeagueGame, scored: Game) -> Json:
    """Return a scored game's own document, with what its league adds."""
    game, view = game_view(scored), league_game_view(roster, league_game)
    links = league_game.links
    for player in game["players"] if links else ():
        player["player_id"] = roster.player(links[player["seat"], player["name"]]).id
    sides = [own | added for own, added in zip(game["sides"], view["sides"], strict=True)]
    return {**game, **view, "sides": sides}


def headline(roster: Roster, league_game: LeagueGame) -> str:
    """Return a game in a few words, such as "Aces 512, Kings 340"."""
    result = roster.resolved(league_game.result)
    named = [(roster.name_of(side.team_key), side) for side in result.sides]
    if result.kind == FORFEIT:
        out = series(name for name, side in named if side.forfeited)
        return f"{' v '.join(name for name, _ in named)}, forfeited by {out}"
    if not league_game.has_hands and league_game.ending == DECLARED:
        beaten = series(name for name, side in named if side.place != 1)
        return f"{next(name for name, side in named if side.place == 1)} beat {beaten}"
    return ", ".join(
        f"{name} {'forfeited' if side.forfeited else side.total}" for name, side in named
    )


def _side_view(roster: Roster, league_game: LeagueGame, at: int, side: SideResult) -> Json:
    return without_none(
        side=at,
        name=roster.name_of(side.team_key),
        team_id=side.team,
        player_ids=side.players,
        total=side.total,
        final_total=None if league_game.has_hands else side.total,
        forfeit=side.forfeited,
    )
