"""A league's members and games, as the API shows them."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import json
from msgspec.structs import asdict

from scorekeeper.game.pages import Json, present
from scorekeeper.league.entries import Entry
from scorekeeper.league.ratings import Rating, Ratings
from scorekeeper.league.results import FORFEIT, Side
from scorekeeper.league.roster import Member, Roster
from scorekeeper.league.standings import Row
from scorekeeper.rules.words import series


def member_page(roster: Roster, member: Member) -> Json:
    return present(
        id=member.id,
        name=roster.name_of(member.id),
        player_ids=roster.players_of(member.id) if member.id in roster.teams.all else None,
        retired=member.retired,
        merged_into=member.merged_into,
    )


def row_page(roster: Roster, row: Row) -> Json:
    page = {name: value for name, value in asdict(row).items() if value is not None}
    page.update(roster.label(page.pop("key"), row.name))
    return page


def rating_page(rating: Rating) -> Json:
    figures = {"rating": rating.rating, "mu": rating.mu, "sigma": rating.sigma}
    return {name: round(value, 2) for name, value in figures.items()}


def rating_rows(roster: Roster, ratings: Ratings) -> Iterator[Json]:
    """Best first. Ratings that look the same share a rank."""
    shown = {key: round(ratings.of(key).rating, 2) for key in ratings.rated()}
    members, rank = roster.register(ratings.by).all, 1
    for _, level in groupby(sorted(shown, key=shown.__getitem__, reverse=True), shown.get):
        keys = sorted(level, key=lambda key: roster.name_of(key).casefold())
        for key in keys:
            about = {
                "games": ratings.games(key),
                "retired": key in members and members[key].retired,
            }
            yield {"rank": rank, **roster.label(key), **rating_page(ratings.of(key)), **about}
        rank += len(keys)


def entry_page(roster: Roster, entry: Entry) -> Json:
    result, occasion = roster.resolved(entry.result), entry.result.occasion
    return present(
        id=entry.id,
        version=None if entry.has_hands else entry.version,
        source=entry.source,
        status=result.status,
        played_at=result.played_at,
        variant=entry.variant,
        sides=[_side_page(roster, entry, at, side) for at, side in enumerate(result.sides)],
        outcome=present(winner=result.winner, reason=entry.ending) or None,
        locked=entry.locked,
        disputed=result.disputed,
        set_aside=result.set_aside,
        note=entry.note,
        season_id=occasion and occasion.season,
        stage=occasion and occasion.stage,
        group=occasion and occasion.group,
        fixture_id=occasion and occasion.fixture,
    )


def whole_page(roster: Roster, entry: Entry, document: bytes) -> Json:
    """A scored game's own document, with what its league adds."""
    game, page = json.decode(document), entry_page(roster, entry)
    links = entry.links
    for player in game["players"] if links else ():
        player["player_id"] = roster.player(links[player["seat"], player["name"]]).id
    sides = [own | added for own, added in zip(game["sides"], page["sides"], strict=True)]
    return {**game, **page, "sides": sides}


def headline(roster: Roster, entry: Entry) -> str:
    """Such as "Aces 512, Kings 340"."""
    result = roster.resolved(entry.result)
    named = [(roster.name_of(side.team_key), side) for side in result.sides]
    if result.kind == FORFEIT:
        out = series(name for name, side in named if side.forfeited)
        return f"{' v '.join(name for name, _ in named)}, forfeited by {out}"
    return ", ".join(
        f"{name} {'forfeited' if side.forfeited else side.total}" for name, side in named
    )


def _side_page(roster: Roster, entry: Entry, at: int, side: Side) -> Json:
    return present(
        side=at,
        name=roster.name_of(side.team_key),
        team_id=side.team,
        player_ids=side.players,
        total=side.total,
        final_total=None if entry.has_hands else side.total,
        forfeit=side.forfeited,
    )
