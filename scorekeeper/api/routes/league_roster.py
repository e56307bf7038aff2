"""A league's players and teams. The two have the same routes, so each is declared for both."""

from collections.abc import Callable
from typing import NamedTuple, Unpack

from flask import Response, request
from marshmallow import Schema
from msgspec import json

from scorekeeper.api.answers import answer, versioned
from scorekeeper.api.calls import backend, caller, read_body, read_query
from scorekeeper.api.paging import numbered_cursor, page_size
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    SCORE_TOKEN,
    added,
    check_token,
)
from scorekeeper.api.routing import Operation, Options, Routes, View
from scorekeeper.api.schemas import league as schemas
from scorekeeper.game.pages import present
from scorekeeper.league.pages import member_page
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.service.access import Right
from scorekeeper.service.games import Document
from scorekeeper.service.leagues import members

routes = Routes("Roster")


class Kind(NamedTuple):
    noun: str
    page: type[Schema]
    listing: type[Schema]
    new: type[Schema]
    change: type[Schema]


def for_each(
    on: Routes, noun: str, method: str, path: str, **options: Unpack[Options]
) -> Callable[[View], None]:
    """Declares a route under the players or the teams. "member" in the view stands for the noun."""

    def declare(view: View) -> None:
        def serve(league_id: str, **ids: str) -> Response:
            return view(league_id, *ids.values())

        name, doc = (text.replace("member", noun) for text in (view.__name__, view.__doc__ or ""))
        whole = f"{LEAGUE}/{noun}s{path.replace('member', noun)}"
        on.operations.append(Operation(method, whole, name, doc, serve, options))

    return declare


ONE = "/<id:member_id>"


def _declare_reads(kind: Kind) -> None:
    @for_each(
        routes, kind.noun, "GET", "", query=schemas.RosterQuery, answer=kind.listing,
        token=ANY_TOKEN, versioned=True,
    )  # fmt: skip
    def list_members(league_id: str) -> Response:
        """List a league's members."""
        roster, version = members.read_roster(backend(), league_id, caller())
        query = read_query(schemas.RosterQuery)
        after, most = numbered_cursor(query.get("cursor", "0")), page_size(query)
        found = [
            member
            for member in roster.register(kind.noun).all.values()
            if member.number > after
            and bool(member.merged_into) == query["merged"]
            and query.get("retired") in (None, member.retired)
        ]
        items = [member_page(roster, member) for member in found[:most]]
        following = str(found[most - 1].number) if len(found) > most else None
        return versioned(Document(version, json.encode(present(items=items, next=following))))

    @for_each(routes, kind.noun, "GET", ONE, answer=kind.page, token=ANY_TOKEN)
    def get_member(league_id: str, member_id: str) -> Response:
        """Read one member.

        Here and everywhere, a merged duplicate's id leads to the one that stayed.
        """
        roster, _ = members.read_roster(backend(), league_id, caller())
        return answer(member_page(roster, roster.register(kind.noun).find(member_id)))


def _declare_writes(kind: Kind) -> None:
    @for_each(
        routes, kind.noun, "POST", "", body=kind.new, example={"name": "Aces"}, answer=kind.page,
        status=201, token=SCORE_TOKEN,
    )  # fmt: skip
    def add_member(league_id: str) -> Response:
        """Add a member."""
        check_token(league_id, Right.SCORE)
        made = members.add_member(backend(), league_id, caller(), kind.noun, *read_body(kind.new))
        return added(made, request.path)

    @for_each(
        routes, kind.noun, "PATCH", ONE, body=kind.change, example={"retired": True},
        answer=kind.page, token=ADMIN_TOKEN,
    )  # fmt: skip
    def change_member(league_id: str, member_id: str) -> Response:
        """Rename or retire a member. Every result stays theirs."""
        check_token(league_id, Right.ADMIN)
        said, retry = read_body(kind.change)
        who = (kind.noun, member_id)
        return answer(members.amend_member(backend(), league_id, caller(), *who, said, retry))


def _declare_merges(kind: Kind) -> None:
    @for_each(
        routes, kind.noun, "POST", f"{ONE}/merge", body=schemas.MergeInput,
        example={"into": "the id of another"}, answer=kind.page, token=ADMIN_TOKEN,
    )  # fmt: skip
    def merge_member(league_id: str, member_id: str) -> Response:
        """Merge a duplicate into another member.

        Its results, its id and its name then lead to the one that stays, which is the answer.
        """
        check_token(league_id, Right.ADMIN)
        body, retry = read_body(schemas.MergeInput)
        who = (kind.noun, member_id, body["into"])
        return answer(members.merge_member(backend(), league_id, caller(), *who, retry))

    @for_each(routes, kind.noun, "DELETE", f"{ONE}/merge", answer=kind.page, token=ADMIN_TOKEN)
    def unmerge_member(league_id: str, member_id: str) -> Response:
        """Undo a member's merge.

        It has its old results again. Those entered since the merge stay with the other.
        """
        check_token(league_id, Right.ADMIN)
        who, retry = (kind.noun, member_id), read_body(None)[1]
        return answer(members.unmerge_member(backend(), league_id, caller(), *who, retry))


for _kind in (
    Kind(PLAYER, schemas.LeaguePlayer, schemas.LeaguePlayerList, schemas.LeaguePlayerInput,
         schemas.LeaguePlayerChange),
    Kind(TEAM, schemas.LeagueTeam, schemas.LeagueTeamList, schemas.LeagueTeamInput,
         schemas.LeagueTeamChange),
):  # fmt: skip
    _declare_reads(_kind)
    _declare_writes(_kind)
    _declare_merges(_kind)
