"""Successful responses, their compression, and lists that come a page at a time.

An answer that holds a secret is never gzipped. Someone who can put text beside the secret, such as
a player's name, could otherwise guess it from the answer's length.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request
from werkzeug.datastructures import Headers
from werkzeug.http import parse_accept_header

from scorekeeper.api.fields import Query, query_integer, read_digits, text
from scorekeeper.api.request import backend, entity_tags
from scorekeeper.common.gzipped import gzip_pieces, gzip_with_pauses, is_gzipped, unpack
from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.long_json import Body, encode, with_members
from scorekeeper.common.refusal import Refusal, check_range
from scorekeeper.service.games.lifecycle import Created, Document
from scorekeeper.service.games.partial_answers import changes_since

JSON = "application/json"
CHANGES = "application/vnd.scorekeeper.changes+json"
# NO_STORE marks an answer that holds a secret. It is neither cached nor compressed.
PRIVATE, NO_STORE = "private, no-cache", "no-store"


MIN_GZIPPED_BYTES = 256
_TOKEN = re.compile(rb'_[0-9a-f]{32}"')
VARY = ("Vary", "Accept-Encoding")
_PLAIN, _GZIPPED = [VARY], [VARY, ("Content-Encoding", "gzip")]


def compress_if_accepted(body: bytes, accept_encoding: str) -> tuple[bytes, list[tuple[str, str]]]:
    """Return a body as it is to be sent, and the headers that say how.

    A game comes gzipped from its row, and then needs no work. It holds no token. Any other body
    is searched for one, in case its route forgot to mark it `no-store`.
    """
    if not _accepts_gzip(accept_encoding):
        return unpack(body), _PLAIN
    if is_gzipped(body):
        return body, _GZIPPED
    if len(body) < MIN_GZIPPED_BYTES or _TOKEN.search(body):
        return body, _PLAIN
    return gzip_with_pauses(body), _GZIPPED


@lru_cache(maxsize=32)
def _accepts_gzip(header: str) -> bool:
    return parse_accept_header(header).quality("gzip") > 0


class _Finished(Response):
    """A response whose body and headers are complete as they stand.

    Werkzeug would check the headers twice, and copy them, which is a tenth of the cost of a read.
    """

    def __init__(self, body: Iterable[bytes], status: int, headers: list[tuple[str, str]]) -> None:
        self.response, self.status_code, self._given = body, status, headers
        self.direct_passthrough, self._on_close = False, []

    @cached_property
    def headers(self) -> Headers:  # type: ignore[override]
        """The headers, for the few routes that add to them."""
        return Headers(self._given)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        headers = self.headers.to_wsgi_list() if "headers" in vars(self) else self._given
        start_response(self.status, headers)
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.response  # type: ignore[return-value]


def json_response(
    body: Body, status: int, cache: str, *headers: tuple[str, str], media_type: str = JSON
) -> Response:
    """Answer rendered JSON, gzipped if the client takes that and it holds no secret."""
    accepted = "" if cache == NO_STORE else request.environ.get("HTTP_ACCEPT_ENCODING", "")
    pieces: Iterable[bytes]
    if isinstance(body, bytes):
        body, coding = compress_if_accepted(body, accepted)
        pieces, coding = [body], [*coding, ("Content-Length", str(len(body)))]
    elif _accepts_gzip(accepted) and not any(map(_TOKEN.search, body)):
        pieces, coding = gzip_pieces(body), _GZIPPED  # its length is known only once it is sent
    else:
        pieces, coding = body, [*_PLAIN, ("Content-Length", str(len(body)))]
    own = ("Cache-Control", cache), ("Content-Type", media_type)
    return _Finished(pieces, status, [*headers, *own, *coding])


def answer(value: object, status: int = 200, cache: str = PRIVATE) -> Response:
    return json_response(encode(value), status, cache)


def versioned(
    document: Document, status: int = 200, cache: str = PRIVATE, media_type: str = JSON
) -> Response:
    """Answer a document with its ETag, or 304 to a reader who has this version.

    The ETag is the same with gzip as without, because clients read the version from it.
    """
    etag = ("ETag", f'"{document.version}"')
    environ = request.environ
    tags = entity_tags(environ.get("HTTP_IF_NONE_MATCH"))
    if (
        tags
        and environ["REQUEST_METHOD"] in ("GET", "HEAD")
        and {str(document.version), "*"} & {*tags}
    ):
        return Response(None, 304, [etag, ("Cache-Control", cache), VARY])
    return json_response(document.body, status, cache, etag, media_type=media_type)


def game_answer(game_id: GameId, document: Document) -> Response:
    """Answer a game: only its changes, if the query's `since` allows that, or else all of it."""
    since = read_since()
    if since and (changes := changes_since(backend(), game_id, document, since)):
        return versioned(Document(document.version, changes), media_type=CHANGES)
    return versioned(document)


def read_since() -> int | None:
    """Return the query's `since`, if it has one. What is no version at all counts as 0."""
    given = request.args.get("since") if request.environ.get("QUERY_STRING") else None
    return None if given is None else read_digits(given) or 0


def with_etag(view: Json, status: int = 200, cache: str = PRIVATE) -> Response:
    """Answer a view with its ETag. It is never 304, since its names follow the roster."""
    response = answer(view, status, cache)
    response.headers["ETag"] = f'"{view["version"]}"'
    return response


def created(made: Created, collection: str) -> Response:
    """Answer a new game or league: 201 the first time, and 200 to a retry."""
    document = made.document
    if made.tokens:
        document = document._replace(body=with_members(document.json, tokens=made.tokens))
    response = versioned(document, 201 if made.is_new else 200, NO_STORE)
    response.headers["Location"] = f"{collection}/{made.id}"
    return response


def no_content() -> Response:
    response = Response(None, 204)
    del response.headers["Content-Type"]
    return response


PAGE_SIZE, MAX_PAGE_SIZE = 100, 1000


class PageQuery(Query):
    limit = query_integer(
        "The most items to return.", load_default=PAGE_SIZE, minimum=1, maximum=MAX_PAGE_SIZE
    )
    cursor = text("The `next` of the previous page.")


def page_size(query: dict[str, int]) -> int:
    return check_range("limit", query["limit"], 1, MAX_PAGE_SIZE)


def numbered_cursor(cursor: str) -> int:
    return cursor_numbers(cursor, (9,))[0]


def cursor_numbers(cursor: str, most_digits: tuple[int, ...]) -> tuple[int, ...]:
    """Read a cursor that is numbers joined by underscores."""
    if not re.fullmatch("_".join(f"[0-9]{{1,{most}}}" for most in most_digits), cursor):
        raise Refusal("invalid_request", 'That cursor is not the "next" of a page of this list.')
    return tuple(map(int, cursor.split("_")))
