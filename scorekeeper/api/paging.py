"""Lists come a page at a time."""

import re

from scorekeeper.api.fields import Query, query_integer, text
from scorekeeper.rules.refusal import Refusal, check_range

PAGE_SIZE, LARGEST_PAGE = 100, 1000


class PageQuery(Query):
    limit = query_integer(
        "The most items to return.", load_default=PAGE_SIZE, minimum=1, maximum=LARGEST_PAGE
    )
    cursor = text("The `next` of the previous page.")


def page_size(query: dict[str, int]) -> int:
    return check_range("limit", query["limit"], 1, LARGEST_PAGE)


def numbered_cursor(cursor: str) -> int:
    return cursor_numbers(cursor, (9,))[0]


def cursor_numbers(cursor: str, most_digits: tuple[int, ...]) -> tuple[int, ...]:
    """Of a cursor that is numbers joined by underscores."""
    if not re.fullmatch("_".join(f"[0-9]{{1,{most}}}" for most in most_digits), cursor):
        raise Refusal("invalid_request", 'That cursor is not the "next" of a page of this list.')
    return tuple(map(int, cursor.split("_")))
