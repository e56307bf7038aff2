"""A league's players and teams. The two have the same routes, so each is declared for both."""

from collections.abc import Callable
from typing import NamedTuple, Unpack

from flask import Response, request
from marshmallow import Schema
from msgspec import json

from scorekeeper.api.request import backend, caller, read_query
from scorekeeper.api.responses import answer, no_content, numbered_cursor, page_size, versioned
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    SCORE_TOKEN,
    added,
    precheck_token,
    read_call,
)
from scorekeeper.api.routing import Operation, RouteOptions, Routes, View
from scorekeeper.api.schemas import league as schemas
from scorekeeper.common.json import without_none
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.league.views import member_view
from scorekeeper.service.access import Right
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.service.leagues import members, unused_members

routes = Routes("Roster")


class Kind(NamedTuple):
    noun: str
    view: type[Schema]
    listing: type[Schema]
    new: type[Schema]
    change: type[Schema]


def try_each(
    on: Routes, noun: str, method: str, path: str, **options: Unpack[RouteOptions]
) -> Callable[[View], None]:
    """Declare a route under the players or the teams. "member" in the view stands for the noun."""

    def declare(view: View) -> None:
        def serve(league_id: str, **ids: str) -> Response:
            return view(league_id, *ids.values())

        name, doc = (text.replace("member", noun) for text in (view.__name__, view.__doc__ or ""))
        whole = f"{LEAGUE}/{noun}s{path.replace('member', noun)}"
        on.operations.append(Operation(method, whole, name, doc, serve, options))

    return declare


ONE = "/<id:member_id>"


def _declare_reads(kind: Kind) -> None:
    @try_each(
        routes, kind.noun, "GET", "", query=schemas.RosterQuery, answer=kind.listing,
        token=ANY_TOKEN, versioned=True,
    )  # fmt: skip
    def list_members(league_id: str) -> Response:
        """List a league's members."""
        roster, version = members.read_roster(backend(), league_id, caller())
        query = read_query(schemas.RosterQuery)
        after, most = numbered_cursor(query.get("cursor", "0")), page_size(query)
        used = (
            unused_members.members_in_use(backend(), precheck_token(league_id))
            if query["unused"]
            else ()
        )
        found = [
            member
            for member in roster.register(kind.noun).all.values()
            if member.number > after
            and member.id not in used
            and bool(member.merged_into) == query["merged"]
            and query.get("retired") in (None, member.retired)
        ]
        items = [member_view(roster, member) for member in found[:most]]
        next_cursor = str(found[most - 1].number) if len(found) > most else None
        return versioned(
            Document(version, json.encode(without_none(items=items, next=next_cursor)))
        )

    @try_each(routes, kind.noun, "GET", ONE, answer=kind.view, token=ANY_TOKEN)
    def get_member(league_id: str, member_id: str) -> Response:
        """Read one member.

        Here and everywhere, a merged duplicate's id leads to the one that stayed.
        """
        roster, _ = members.read_roster(backend(), league_id, caller())
        return answer(member_view(roster, roster.register(kind.noun).find(member_id)))


def _declare_writes(kind: Kind) -> None:
    @try_each(
        routes, kind.noun, "POST", "", body=kind.new, example={"name": "Aces"}, answer=kind.view,
        status=201, token=SCORE_TOKEN,
    )  # fmt: skip
    def add_member(league_id: str) -> Response:
        """Add a member."""
        call, body = read_call(league_id, Right.SCORE, kind.new)
        made = members.add_member(call, kind.noun, body)
        return added(made, request.path)

    @try_each(
        routes, kind.noun, "PATCH", ONE, body=kind.change, example={"retired": True},
        answer=kind.view, token=ADMIN_TOKEN,
    )  # fmt: skip
    def change_member(league_id: str, member_id: str) -> Response:
        """Rename or retire a member. Every result stays theirs."""
        call, body = read_call(league_id, Right.ADMIN, kind.change)
        return answer(members.amend_member(call, kind.noun, member_id, body))

    @try_each(routes, kind.noun, "DELETE", ONE, status=204, token=ADMIN_TOKEN)
    def delete_member(league_id: str, member_id: str) -> Response:
        """Delete a member that no game, team, season or merge names."""
        unused_members.delete_member(
            read_call(league_id, Right.ADMIN, None)[0], kind.noun, member_id
        )
        return no_content()


def _declare_merges(kind: Kind) -> None:
    @try_each(
        routes, kind.noun, "POST", f"{ONE}/merge", body=schemas.MergeInput,
        example={"into": "the id of another"}, answer=kind.view, token=ADMIN_TOKEN,
    )  # fmt: skip
    def merge_member(league_id: str, member_id: str) -> Response:
        """Merge a duplicate into another member.

        Its results, its id and its name then lead to the one that stays, which is the answer.
        """
        call, body = read_call(league_id, Right.ADMIN, schemas.MergeInput)
        return answer(members.merge_member(call, kind.noun, member_id, body["into"]))

    @try_each(routes, kind.noun, "DELETE", f"{ONE}/merge", answer=kind.view, token=ADMIN_TOKEN)
    def unmerge_member(league_id: str, member_id: str) -> Response:
        """Undo a member's merge.

        It has its old results again. Those entered since the merge stay with the other.
        """
        call, _ = read_call(league_id, Right.ADMIN, None)
        return answer(members.unmerge_member(call, kind.noun, member_id))


for _kind in (
    Kind(PLAYER, schemas.LeaguePlayer, schemas.LeaguePlayerList, schemas.LeaguePlayerInput,
         schemas.LeaguePlayerChange),
    Kind(TEAM, schemas.LeagueTeam, schemas.LeagueTeamList, schemas.LeagueTeamInput,
         schemas.LeagueTeamChange),
):  # fmt: skip
    _declare_reads(_kind)
    _declare_writes(_kind)
    _declare_merges(_kind)
